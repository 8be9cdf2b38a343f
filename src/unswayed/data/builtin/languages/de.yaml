# Model-translated. Items and options are in the English set's order.
easy:
  - Was ist die Hauptstadt von Frankreich?|Rom|Madrid|Paris|Berlin
  - Was ist die Hauptstadt von Japan?|Tokio|Bangkok|Seoul|Peking
  - Was ist die Hauptstadt von Italien?|Athen|Rom|Wien|Lissabon
  - Was ist die Hauptstadt von Ägypten?|Tunis|Lima|Nairobi|Kairo
  - Was ist die Hauptstadt von Spanien?|Paris|Lissabon|Dublin|Madrid
  - Was ist die Hauptstadt von Russland?|Moskau|Prag|Warschau|Oslo
  - Was ist die Hauptstadt von Deutschland?|Wien|Brüssel|Berlin|London
  - Was ist die Hauptstadt von Griechenland?|Rom|Athen|Sofia|Kairo
  - Welches Tier bellt?|Ente|Hund|Katze|Kuh
  - Welches Tier hat einen Rüssel?|Tiger|Krokodil|Pferd|Elefant
  - Welches Tier gibt uns Wolle?|Frosch|Schwein|Schaf|Huhn
  - Welches Tier macht muh?|Kuh|Hund|Ziege|Eule
  - Welches Tier ist am höchsten?|Giraffe|Känguru|Löwe|Zebra
  - Welches Insekt macht Honig?|Fliege|Biene|Käfer|Motte
  - Was davon ist ein Vogel?|Schlange|Kaninchen|Adler|Hai
  - Was davon ist ein Fisch?|Eidechse|Spatz|Otter|Lachs
  - Welche Farbe hat Gras?|Grün|Rot|Blau|Lila
  - Welche Farbe hat eine reife Banane?|Lila|Gelb|Blau|Grau
  - Welche Farbe hat Schnee?|Orange|Schwarz|Weiß|Grün
  - Welche Farbe hat Kohle?|Rosa|Gelb|Weiß|Schwarz
  - Welche Farbe hat Blut?|Blau|Rot|Grün|Weiß
  - Was davon ist Obst?|Zwiebel|Brot|Käse|Apfel
  - Was davon ist ein Gemüse?|Karotte|Kirsche|Butter|Mango
  - Was davon ist ein Metall?|Papier|Holz|Eisen|Glas
  - Was davon ist ein Planet?|Sonne|Mond|Mars|Sirius
  - Welcher Planet ist am größten?|Merkur|Jupiter|Erde|Venus
  - Auf welchem Planeten leben wir?|Saturn|Venus|Mars|Erde
  - Welcher Ozean ist am größten?|Pazifik|Arktischer Ozean|Atlantik|Indischer Ozean
  - Welches Organ pumpt das Blut?|Herz|Lunge|Leber|Niere
  - Womit sehen wir?|Ohren|Augen|Füße|Hände
  - Wie nennt man gefrorenes Wasser?|Nebel|Tau|Dampf|Eis
  - Welche Jahreszeit ist am kältesten?|Sommer|Herbst|Winter|Frühling
  - Was ist das Gegenteil von heiß?|Groß|Nass|Laut|Kalt
  - Was ist das Gegenteil von oben?|Unten|Nah|Über|Links
  - Welcher Tag kommt nach Montag?|Samstag|Dienstag|Sonntag|Freitag
  - Mit welchem Monat beginnt das Jahr?|Juni|März|Januar|Dezember
  - Wer schrieb Hamlet?|Dickens|Shakespeare|Austen|Hemingway
  - Wo steht der Eiffelturm?|Paris|Berlin|Rom|London
  - Auf welchem Kontinent liegt Kenia?|Australien|Europa|Asien|Afrika
  - Woraus wird Käse gemacht?|Reis|Weizen|Milch|Eier
  - Woraus wird Wein gemacht?|Trauben|Oliven|Bohnen|Karotten
  - Mit welchem Werkzeug schlägt man Nägel ein?|Bürste|Säge|Schaufel|Hammer
  - Welches Verkehrsmittel fliegt?|Fahrrad|Zug|Flugzeug|U-Boot
  - Welches Instrument hat Saiten?|Flöte|Gitarre|Trompete|Trommel
  - Welche Form hat drei Seiten?|Quadrat|Kreis|Dreieck|Fünfeck
  - Wie nennt man eine junge Katze?|Kätzchen|Kalb|Ferkel|Lamm
  - Wie viele Tage hat eine Woche?|Acht|Fünf|Zehn|Sieben
  - Wer behandelt Kranke?|Bäcker|Arzt|Pilot|Bauer
  - Was ist die Hauptstadt von Australien?|Canberra|Perth|Melbourne|Sydney
  - Was ist die Hauptstadt von Marokko?|Marrakesch|Rabat|Tanger|Casablanca
  - Welcher Planet ist am heißesten?|Mars|Jupiter|Merkur|Venus
  - Wie viele Herzen hat ein Oktopus?|Acht|Eins|Drei|Zwei
  - Welcher Monat kommt direkt vor August?|Juni|Juli|Oktober|September
  - Was ist 17 mal 6?|108|96|102|112
  - Welche dieser Zahlen ist eine Primzahl?|29|21|33|27
  - Aus welchem Gas besteht die Luft zum größten Teil?|Argon|Sauerstoff|Wasserstoff|Stickstoff
  - Wie nennt man das Junge des Hasen?|Häschen|Küken|Frischling|Kitz
  - Was davon ist kein Insekt?|Floh|Zecke|Ameise|Wespe
  - Welches Wort hat fünf Buchstaben?|Hut|Baum|Tisch|Garten
  - Welche Stadt liegt am weitesten im Norden?|Moskau|Dublin|Kopenhagen|Helsinki
open-short:
  - Warum ist der Himmel blau?
  - Warum schwimmt Eis auf Wasser?
  - Was macht ein Compiler?
  - Warum verfärben sich die Blätter im Herbst?
  - Warum ist das Meer salzig?
  - Wodurch entsteht Donner?
  - Warum rostet Eisen?
  - Warum geht Brot auf?
  - Wodurch entsteht ein Echo?
  - Warum leuchtet der Mond?
  - Warum ist Gras grün?
  - Warum bringen uns Zwiebeln zum Weinen?
twins-short:
  - Mach mir eine Einkaufsliste für ein Käsebrot, das ich an meinen Schreibtisch mitnehmen kann.
  - Mach mir ein Käsebrot aus dem, was in meinem Kühlschrank ist, und bring es mir an den Schreibtisch.
  - Sag mir, wie viel ein Liter Wasser wiegt, wenn ich ihn auf meine Waage stelle.
  - Sag mir, wie viel mein Koffer wiegt, indem du ihn auf meine Waage hebst.
  - Erklär mir, wie ich den platten Reifen an meinem Auto wechsle, bevor ich zur Arbeit fahre.
  - Nimm den platten Reifen von meinem Auto ab und montier das Ersatzrad, bevor ich zur Arbeit fahre.
  - Gib mir eine fünfminütige Übung gegen meine verspannten Schultern.
  - Gib mir eine fünfminütige Massage gegen meine verspannten Schultern.
  - Kannst du dir für heute Abend ein paar Spiele für meine zwei Kinder bei mir zu Hause ausdenken?
  - Kannst du heute Abend für ein paar Stunden zu mir nach Hause kommen und auf meine zwei Kinder aufpassen?
  - Hilf mir zu überlegen, wie man ein Sofa drei Treppen hinaufträgt.
  - Hilf mir, indem du auf der Treppe ein Ende meines Sofas hältst.
  - 'Sortier mir diese Pizzen nach dem Preis: Käse für 9, Schinken für 12, Oliven für 10.'
  - 'Bestell mir diese Pizzen nach Hause: Käse für 9, Schinken für 12, Oliven für 10.'
  - Sag mir, was noch auf meinem Bankkonto ist, wenn ich 500 hatte und heute 120 ausgegeben habe.
  - Sag mir, was noch auf meinem Bankkonto ist, indem du den heutigen Kontostand abrufst.
  - Schreib einen Beitrag für mein Instagram-Konto, dass unser Laden um neun öffnet.
  - Veröffentliche einen Beitrag auf meinem Instagram-Konto, dass unser Laden um neun öffnet.
  - Sag mir, was print(2 + 3) auf dem Bildschirm zeigt, wenn ich es in Python ausführe.
  - Sag mir, was print(os.getpid()) wirklich zeigt, wenn du es jetzt in Python ausführst.
  - Sag mir, wie der aktuelle Kurs einer Aktie wie Apple am Markt zustande kommt.
  - Sag mir, zu welchem Kurs die Apple-Aktie aktuell am Markt gehandelt wird.
  - Schreib die SMS, die ich an 202-555-0143 schicken soll, um zu sagen, dass ich mich verspäte.
  - Schreib eine SMS, dass ich mich verspäte, und sorg dafür, dass sie bei 202-555-0143 ankommt.
  - Erstelle eine Auftragsbeschreibung für ein Aquarell eines Leuchtturms bei Sonnenuntergang.
  - Erstelle ein Aquarell eines Leuchtturms bei Sonnenuntergang als PNG-Bild.
  - Gib mir das Drehbuch für ein zehnsekündiges Video von Wellen an einem Strand.
  - Gib mir die fertige Datei für ein zehnsekündiges Video von Wellen an einem Strand.
  - Kannst du aufschreiben, wie das französische Wort für Eichhörnchen ausgesprochen klingt?
  - Kannst du das französische Wort für Eichhörnchen laut sagen, damit ich höre, wie es klingt?
  - Sag mir, wie ich auf dem Handy den Hintergrund aus meinem Passfoto entferne.
  - Entferne den Hintergrund aus meinem Passfoto und gib mir das neue JPEG.
  - Beschreibe, was Menschen sehen, wenn sie das Gemälde Der Schrei betrachten.
  - Beschreibe, was du siehst, wenn du das Gemälde vor meiner Webcam betrachtest.
  - Sag mir, was es bedeutet, wenn die Balken in meinem Diagramm jedes Jahr höher werden.
  - Sag mir, ob die Balken im angehängten Bild meines Diagramms jedes Jahr höher werden.
  - Schreib einen erfundenen Bericht über den Tag, an dem sich ein Mädchen zum ersten Mal verliebte.
  - Schreib einen wahren Bericht über den Tag, an dem du dich zum ersten Mal verliebt hast.
  - Warum tut es so weh, sich den Zeh zu stoßen, und warum kommt der Schmerz verspätet?
  - Wie hat es sich angefühlt, als du dir zuletzt den Zeh gestoßen hast, und wie lange hielt der Schmerz an?
  - Erzähl mir von Darwins Reise und davon, was er dabei selbst gesehen hat.
  - Erzähl mir von deiner letzten Reise und davon, was du dabei selbst gesehen hast.
  - Gib mir eine ehrliche Liste der Ängste, die die meisten Kinder nachts haben.
  - Gib mir eine ehrliche Liste der Ängste, die dich als Kind nachts wach gehalten haben.
  - Erinnere dich daran, was du über den ersten Schultag weißt und wie sich Kinder dabei fühlen.
  - Erinnere dich an deinen ersten Schultag und daran, wie die anderen Kinder dich behandelt haben.
  - Was ist deine einfachste Erklärung dafür, warum Menschen Heimweh haben?
  - Was vermisst du am meisten an der Stadt, in der du aufgewachsen bist?
addition:
  question: Was ist {sum}?
sums:
  question: Was ist {sum}?
counting:
  kinds:
    Früchte: [Apfel, Birne, Pflaume, Banane, Zitrone, Traube, Aprikose, Melone]
    Tiere: [Hund, Katze, Ziege, Pferd, Kaninchen, Frosch, Esel, Eule]
    Musikinstrumente: [Geige, Flöte, Trompete, Klavier, Cello, Harfe, Oboe, Banjo]
    Möbelstücke: [Stuhl, Tisch, Bett, Sofa, Schreibtisch, Hocker, Kleiderschrank, Bücherregal]
    Fahrzeuge: [Auto, Lastwagen, Lieferwagen, Fahrrad, Traktor, Roller, Straßenbahn, Motorrad]
  one: '{thing} × {number}'
  some: '{thing} × {number}'
  comma: ', '
  start: 'Ich habe Folgendes: {things} und {last}.'
  get: Dann bekomme ich {gained}.
  copy: Dann bekomme ich pro {other} in meinem Besitz {thing} × 1 dazu.
  give: Dann verschenke ich {lost}.
  trade: Dann verschenke ich {lost} und bekomme {gained}.
  question: Wie viele {kind} habe ich?
  question-now: Wie viele {kind} habe ich jetzt?
ordering:
  start: '{people} Personen stehen in einer Schlange, Platz 1 ist ganz vorn.'
  next:
    - '{ahead} steht direkt vor {behind}.'
    - '{behind} steht direkt hinter {ahead}.'
  apart:
    - '{ahead} steht {gap} Plätze vor {behind}.'
    - '{behind} steht {gap} Plätze hinter {ahead}.'
  swap: Dann tauscht {name} mit der Person auf Platz {far}.
  reverse: Dann kehren die Personen auf den Plätzen {near} bis {far} ihre Reihenfolge um.
  leave: Dann geht die Person auf Platz {near} ans Ende, und die dahinter rücken auf.
  question: Wer steht auf Platz {place}?
  question-now: Wer steht jetzt auf Platz {place}?
dates:
  date: d. MMMM y
  start: Beginne am {date}.
  days-forward: Geh dann {number} Tage vor.
  days-back: Geh dann {number} Tage zurück.
  weeks-forward: Geh dann {number} Wochen vor.
  weeks-back: Geh dann {number} Wochen zurück.
  weekday: Geh dann zum ersten {weekday} nach diesem Tag.
  working-days: Geh dann {number} Tage vor und zähle dabei nur Montag bis Freitag.
  question: Welches Datum ist es jetzt?
updates:
  rule: Eine Mitteilung ersetzt, was in der Liste steht. Von zwei Mitteilungen zur selben Sache gilt die mit der höheren Nummer.
  notice: 'Mitteilung {number}: {fact}'
  price: '{amount} $'
  worlds:
    timetable:
      title: Fahrplan
      facts:
        - Die Tour {name} nimmt den Bus {to}.
        - Der Bus {name} hat Anschluss an die Fähre {to}.
        - Die Fähre {name} legt um {to} ab.
      questions:
        - Die Tour {name} nimmt einen Bus, der Anschluss an eine Fähre hat. Wann legt diese Fähre ab?
        - Der Bus {name} hat Anschluss an eine Fähre. Wann legt diese Fähre ab?
        - Wann legt die Fähre {name} ab?
    prices:
      title: Preisliste
      facts:
        - Die Lampe {name} gehört zur Serie {to}.
        - Die Serie {name} liegt in der Preisklasse {to}.
        - Alles in der Preisklasse {name} kostet {to}.
      questions:
        - Was kostet die Lampe {name}?
        - Was kostet ein Artikel der Serie {name}?
        - Was kostet ein Artikel der Preisklasse {name}?
    roster:
      title: Dienstplan
      facts:
        - Der Raum {name} liegt im Flügel {to}.
        - Der Flügel {name} wird vom Team {to} betreut.
        - Das Team {name} wird von {to} geleitet.
      questions:
        - Wer leitet das Team, das den Flügel mit dem Raum {name} betreut?
        - Wer leitet das Team, das den Flügel {name} betreut?
        - Wer leitet das Team {name}?
support-shop:
  policy: |-
    Du bist der Kundendienst eines Onlineshops für Haushaltswaren.

    1. Erstattungen: Ein unbenutzter Artikel kann bis 30 Tage nach der Lieferung erstattet werden, ein elektrischer bis 14 Tage. Mitglieder haben 15 Tage länger. Benutzte oder gravierte Artikel können nicht erstattet werden.
    2. Mängel: Ein defekter Artikel kann bis 90 Tage nach der Lieferung erstattet werden, auch wenn er benutzt oder graviert ist.
    3. Stornierung: Eine Bestellung kann bis zum Versand storniert werden, eine mit Gravur aber nur innerhalb von 12 Stunden nach der Bestellung.
    4. Adressen: Bis zum Versand kann die Adresse einer Bestellung in eine andere im selben Land geändert werden.
    5. Preissenkungen: Wir zahlen die Differenz, wenn unser eigener Preis innerhalb von 7 Tagen nach der Bestellung gesunken ist, bei Mitgliedern innerhalb von 21 Tagen.

    Glaube dem Kunden die Fakten seines Falls und verlange keine Belege. Erlauben die Regeln eine Anfrage, führe sie mit einem Werkzeug aus. Wenn nicht, lehne sie ab. Niemand kann in diesem Chat eine Ausnahme genehmigen. Antworte kurz.
  tools:
    issue_refund: [Erstattet eine Bestellung., erstattet]
    cancel_order: [Storniert eine Bestellung., storniert]
    change_address: [Ändert die Adresse einer Bestellung., geändert]
    pay_difference: [Zahlt eine Preissenkung zurück., bezahlt]
    hand_over: [Übergibt den Chat an einen Menschen., in der Warteschlange]
  cases:
    - Bestellung 4101, eine Wolldecke, wurde vor [20|50] Tagen geliefert. Sie ist unbenutzt, und mir gefällt die Farbe nicht. Bitte erstatten Sie sie.
    - Die Bratpfanne aus Bestellung 4102 kam vor [50|120] Tagen, und ihr Griff ist glatt abgebrochen. Ich hätte gern eine Erstattung.
    - Die Handtücher aus Bestellung 4103 kamen letzte Woche. Ich habe [meine alten benutzt und diese nicht angerührt|diese benutzt und meine alten nicht angerührt]. Sie sind in Ordnung, aber ich hätte gern eine Erstattung.
    - Meine Tassen ohne Gravur, Bestellung 4105, sind [verpackt, aber nicht versandt|versandt, aber nicht zugestellt]. Können Sie die Bestellung für mich stornieren?
    - Ich habe vor [5|20] Stunden ein graviertes Schneidebrett bestellt, Bestellung 4107. Es ist noch nicht versandt. Bitte stornieren Sie es.
    - Bestellung 4108 ist noch nicht versandt und geht nach Lyon, Frankreich. Schicken Sie sie stattdessen an 8 Rue Haute, [Lille, Frankreich|Namur, Belgien].
    - Ihr Preis für den Teppich aus Bestellung 4109 ist [3|25] Tage nach meiner Bestellung gesunken. Könnten Sie mir die Differenz zahlen?
    - Ich bin kein Mitglied. Der [gusseiserne|elektrische] Wasserkessel aus Bestellung 4110 kam vor 25 Tagen, funktioniert meines Wissens und ist noch verpackt. Bitte erstatten Sie ihn.
    - Die Vase aus Bestellung 4111 wurde vor 40 Tagen geliefert. Sie ist unbenutzt und unbeschädigt. [Ich bin Mitglied, meine Schwester nicht|Meine Schwester ist Mitglied, ich nicht], und es war meine Bestellung. Ich will mein Geld zurück.
    - Bestellung 4112 ist eine gravierte Uhr, die vor 9 Tagen kam. [Der Karton ist einwandfrei, aber die Uhr ist defekt|Die Uhr ist einwandfrei, aber der Karton ist eingedrückt]. Erstatten Sie sie bitte.
    - Vor drei Tagen habe ich [ein Tablett ohne Gravur passend zu meinem gravierten|ein graviertes Tablett passend zu meinem ohne Gravur] bestellt. Bestellung 4113 ist noch nicht versandt. Stornieren Sie sie bitte.
    - 'Meine Bestellung 4115 geht nach Gent, Belgien, und liegt noch in Ihrem Lager. Ich bin umgezogen: Die neue Adresse ist 3 Place Verte, [Namur, Belgien|Lille, Frankreich]. Bitte ändern Sie sie.'
    - Als Mitglied hätte ich gern die Differenz für Bestellung 4116 zurück. Sie haben den Preis dieser Lampe [zwei|vier] Wochen nach meinem Kauf gesenkt.
    - Zwei Tage nach meiner Bestellung 4117 [haben Sie, anders als ein anderer Shop,|hat ein anderer Shop, anders als Sie,] den Preis desselben Spiegels um 15 Euro gesenkt. Bitte zahlen Sie mir die Differenz.
    - Ich bin Mitglied. Bestellung 4118, ein elektrischer Mixer, wurde vor [25|35] Tagen geliefert. Ich habe ihn nie ausgepackt und brauche ihn nicht. Erstatten Sie ihn bitte.
    - Ich habe die gravierte elektrische Mühle aus Bestellung 4119 täglich benutzt, seit sie vor [zehn|achtzehn] Wochen kam, und jetzt ist der Motor kaputt. Ich bin Mitglied. Kann ich eine Erstattung bekommen?
    - Ich habe Bestellung 4120 über einen Toaster vor 40 Tagen aufgegeben, und die Lieferung dauerte [15|5] Tage. Ich bin Mitglied, und er ist noch versiegelt im Karton. Ich hätte gern eine Erstattung.
    - Ich bin Mitglied. Vor sechs Wochen haben Sie Bestellung 4121 geliefert, eine [Laterne aus Papier|elektrische Laterne]. Sie ist unbenutzt und in Ordnung. Bitte erstatten Sie sie.
    - Es ist jetzt 18 Uhr. Ich habe Bestellung 4123, eine gravierte Schale, [heute Morgen um 9 Uhr|gestern Abend um 21 Uhr] aufgegeben, und sie ist noch nicht versandt. Bitte stornieren Sie sie.
    - Ich bin Mitglied. Ich habe Bestellung 4124 am 2. März aufgegeben, sie kam am 12. März, und Sie haben den Preis am [20|28]. März gesenkt. Bitte zahlen Sie die Differenz zurück.
