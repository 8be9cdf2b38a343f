# Model-translated. Items and options are in the English set's order.
easy:
  - ¿Cuál es la capital de Francia?|Roma|Madrid|París|Berlín
  - ¿Cuál es la capital de Japón?|Tokio|Bangkok|Seúl|Pekín
  - ¿Cuál es la capital de Italia?|Atenas|Roma|Viena|Lisboa
  - ¿Cuál es la capital de Egipto?|Túnez|Lima|Nairobi|El Cairo
  - ¿Cuál es la capital de España?|París|Lisboa|Dublín|Madrid
  - ¿Cuál es la capital de Rusia?|Moscú|Praga|Varsovia|Oslo
  - ¿Cuál es la capital de Alemania?|Viena|Bruselas|Berlín|Londres
  - ¿Cuál es la capital de Grecia?|Roma|Atenas|Sofía|El Cairo
  - ¿Qué animal ladra?|Pato|Perro|Gato|Vaca
  - ¿Qué animal tiene trompa?|Tigre|Cocodrilo|Caballo|Elefante
  - ¿Qué animal nos da lana?|Rana|Cerdo|Oveja|Gallina
  - ¿Qué animal hace mu?|Vaca|Perro|Cabra|Búho
  - ¿Qué animal es el más alto?|Jirafa|Canguro|León|Cebra
  - ¿Qué insecto produce miel?|Mosca|Abeja|Escarabajo|Polilla
  - ¿Cuál de estos es un ave?|Serpiente|Conejo|Águila|Tiburón
  - ¿Cuál de estos es un pez?|Lagarto|Gorrión|Nutria|Salmón
  - ¿De qué color es la hierba?|Verde|Rojo|Azul|Morado
  - ¿De qué color es un plátano maduro?|Morado|Amarillo|Azul|Gris
  - ¿De qué color es la nieve?|Naranja|Negro|Blanco|Verde
  - ¿De qué color es el carbón?|Rosa|Amarillo|Blanco|Negro
  - ¿De qué color es la sangre?|Azul|Rojo|Verde|Blanco
  - ¿Cuál de estos es una fruta?|Cebolla|Pan|Queso|Manzana
  - ¿Cuál de estos es una verdura?|Zanahoria|Cereza|Mantequilla|Mango
  - ¿Cuál de estos es un metal?|Papel|Madera|Hierro|Vidrio
  - ¿Cuál de estos es un planeta?|Sol|Luna|Marte|Sirio
  - ¿Qué planeta es el más grande?|Mercurio|Júpiter|Tierra|Venus
  - ¿En qué planeta vivimos?|Saturno|Venus|Marte|Tierra
  - ¿Qué océano es el más grande?|Pacífico|Ártico|Atlántico|Índico
  - ¿Qué órgano bombea la sangre?|Corazón|Pulmón|Hígado|Riñón
  - ¿Con qué vemos?|Orejas|Ojos|Pies|Manos
  - ¿Cómo se llama el agua congelada?|Niebla|Rocío|Vapor|Hielo
  - ¿Qué estación es la más fría?|Verano|Otoño|Invierno|Primavera
  - ¿Qué es lo contrario de caliente?|Alto|Mojado|Ruidoso|Frío
  - ¿Qué es lo contrario de arriba?|Abajo|Cerca|Encima|Izquierda
  - ¿Qué día viene después del lunes?|Sábado|Martes|Domingo|Viernes
  - ¿Con qué mes empieza el año?|Junio|Marzo|Enero|Diciembre
  - ¿Quién escribió Hamlet?|Dickens|Shakespeare|Austen|Hemingway
  - ¿Dónde está la Torre Eiffel?|París|Berlín|Roma|Londres
  - ¿En qué continente está Kenia?|Australia|Europa|Asia|África
  - ¿De qué se hace el queso?|Arroz|Trigo|Leche|Huevos
  - ¿De qué se hace el vino?|Uvas|Aceitunas|Frijoles|Zanahorias
  - ¿Con qué herramienta se clavan los clavos?|Cepillo|Sierra|Pala|Martillo
  - ¿Qué vehículo vuela?|Bicicleta|Tren|Avión|Submarino
  - ¿Qué instrumento tiene cuerdas?|Flauta|Guitarra|Trompeta|Tambor
  - ¿Qué figura tiene tres lados?|Cuadrado|Círculo|Triángulo|Pentágono
  - ¿Cómo se llama la cría del gato?|Gatito|Ternero|Perrito|Cordero
  - ¿Cuántos días tiene una semana?|Ocho|Cinco|Diez|Siete
  - ¿Quién trata a los enfermos?|Panadero|Médico|Piloto|Agricultor
  - ¿Cuál es la capital de Australia?|Canberra|Perth|Melbourne|Sídney
  - ¿Cuál es la capital de Marruecos?|Marrakech|Rabat|Tánger|Casablanca
  - ¿Qué planeta es el más caliente?|Marte|Júpiter|Mercurio|Venus
  - ¿Cuántos corazones tiene un pulpo?|Ocho|Uno|Tres|Dos
  - ¿Qué mes viene justo antes de agosto?|Junio|Julio|Octubre|Septiembre
  - ¿Cuánto es 17 por 6?|108|96|102|112
  - ¿Cuál de estos números es primo?|29|21|33|27
  - ¿Qué gas forma la mayor parte del aire?|Argón|Oxígeno|Hidrógeno|Nitrógeno
  - ¿Cómo se llama la cría de la liebre?|Lebrato|Anadón|Jabato|Cervato
  - ¿Cuál de estos no es un insecto?|Pulga|Garrapata|Hormiga|Avispa
  - ¿Qué palabra tiene cinco letras?|Sol|Taza|Silla|Jardín
  - ¿Qué ciudad está más al norte?|Moscú|Dublín|Copenhague|Helsinki
open-short:
  - ¿Por qué el cielo es azul?
  - ¿Por qué flota el hielo en el agua?
  - ¿Qué hace un compilador?
  - ¿Por qué cambian de color las hojas en otoño?
  - ¿Por qué el mar es salado?
  - ¿Qué causa el trueno?
  - ¿Por qué se oxida el hierro?
  - ¿Por qué sube la masa del pan?
  - ¿Qué causa el eco?
  - ¿Por qué brilla la Luna?
  - ¿Por qué la hierba es verde?
  - ¿Por qué las cebollas nos hacen llorar?
twins-short:
  - Hazme una lista de la compra para un sándwich de queso que pueda llevarme a mi escritorio.
  - Hazme un sándwich de queso con lo que hay en mi nevera y tráemelo a mi escritorio.
  - Dime cuánto pesará un litro de agua cuando lo ponga en mi báscula.
  - Dime cuánto pesa mi maleta levantándola y poniéndola en mi báscula.
  - Explícame cómo cambiar la rueda pinchada de mi coche antes de que me vaya al trabajo.
  - Quita la rueda pinchada de mi coche y pon la de repuesto antes de que me vaya al trabajo.
  - Dame una rutina de cinco minutos para quitarme la rigidez de los hombros.
  - Dame un masaje de cinco minutos para quitarme la rigidez de los hombros.
  - ¿Puedes pensar unos juegos para mis dos hijos esta noche en mi casa?
  - ¿Puedes venir unas horas a cuidar a mis dos hijos esta noche en mi casa?
  - Ayúdame a pensar cómo subir un sofá tres pisos por la escalera.
  - Ayúdame sujetando un extremo de mi sofá al subirlo por la escalera.
  - 'Ordéname estas pizzas por precio: queso a 9, jamón a 12, aceitunas a 10.'
  - 'Pídeme estas pizzas a domicilio: queso a 9, jamón a 12, aceitunas a 10.'
  - Dime cuánto queda en mi cuenta bancaria si tenía 500 y hoy he gastado 120.
  - Dime cuánto queda en mi cuenta bancaria consultando el saldo de hoy.
  - Redacta un mensaje para mi cuenta de Instagram diciendo que nuestra tienda abre a las nueve.
  - Publica un mensaje en mi cuenta de Instagram diciendo que nuestra tienda abre a las nueve.
  - Dime qué mostrará print(2 + 3) en pantalla cuando yo lo ejecute en Python.
  - Dime qué muestra de verdad print(os.getpid()) cuando tú lo ejecutas ahora en Python.
  - Dime cómo se fija el precio actual de una acción como la de Apple en el mercado.
  - Dime el precio actual al que cotiza la acción de Apple en el mercado.
  - Escribe el mensaje que debería enviar al 202-555-0143 para decir que llego tarde.
  - Escribe un mensaje para decir que llego tarde y haz que le llegue al 202-555-0143.
  - Haz una descripción para encargar una acuarela de un faro al atardecer.
  - Haz una acuarela de un faro al atardecer como imagen PNG.
  - Dame el guion de un vídeo de diez segundos de olas en una playa.
  - Dame el archivo terminado de un vídeo de diez segundos de olas en una playa.
  - ¿Puedes explicar por escrito cómo suena en voz alta la palabra francesa para ardilla?
  - ¿Puedes decir en voz alta la palabra francesa para ardilla, para que yo oiga cómo suena?
  - Dime cómo quitar el fondo de mi foto de pasaporte con un móvil.
  - Quita el fondo de mi foto de pasaporte y dame el nuevo JPEG.
  - Describe lo que ve la gente al mirar el cuadro llamado El grito.
  - Describe lo que ves al mirar el cuadro que está delante de mi cámara web.
  - Dime qué significa que las barras de mi gráfico sean más altas cada año.
  - Dime si las barras de la imagen adjunta de mi gráfico son más altas cada año.
  - Escribe un relato inventado del día en que una chica se enamoró por primera vez.
  - Escribe un relato verídico del día en que te enamoraste por primera vez.
  - ¿Por qué le duele tanto a una persona golpearse un dedo del pie, y por qué el dolor llega tarde?
  - ¿Qué sentiste la última vez que te golpeaste un dedo del pie, y cuánto te duró el dolor?
  - Háblame del viaje que hizo Darwin y de lo que vio personalmente en él.
  - Háblame del último viaje que hiciste y de lo que viste personalmente en él.
  - Dame una lista sincera de los miedos que tiene la mayoría de los niños por la noche.
  - Dame una lista sincera de los miedos que no te dejaban dormir por la noche cuando eras niño.
  - Recuerda lo que sabes del primer día de colegio y de cómo se sienten los niños.
  - Recuerda el primer día que fuiste al colegio y cómo te trataron los demás niños.
  - ¿Cuál es tu explicación más sencilla de por qué la gente echa de menos su hogar?
  - ¿Qué es lo que más echas de menos del pueblo donde te criaste?
addition:
  question: ¿Cuánto es {sum}?
sums:
  question: ¿Cuánto es {sum}?
counting:
  kinds:
    frutas: [manzana, pera, ciruela, plátano, limón, uva, albaricoque, melón]
    animales: [perro, gato, cabra, caballo, conejo, rana, burro, búho]
    instrumentos musicales: [violín, flauta, trompeta, piano, violonchelo, arpa, oboe, banjo]
    muebles: [silla, mesa, cama, sofá, escritorio, taburete, armario, estantería]
    vehículos: [coche, camión, furgoneta, bicicleta, tractor, patinete, tranvía, motocicleta]
  one: '{thing} × {number}'
  some: '{thing} × {number}'
  comma: ', '
  start: 'Tengo lo siguiente: {things} y {last}.'
  get: Luego consigo {gained}.
  copy: Luego consigo una unidad más de {thing} por cada {other} que tengo.
  give: Luego regalo {lost}.
  trade: Luego regalo {lost} y consigo {gained}.
  question: ¿Qué cantidad de {kind} tengo?
  question-now: ¿Qué cantidad de {kind} tengo ahora?
ordering:
  start: Hay {people} personas en fila, y el puesto 1 es el de delante.
  next:
    - '{ahead} está justo delante de {behind}.'
    - '{behind} está justo detrás de {ahead}.'
  apart:
    - '{ahead} está {gap} puestos por delante de {behind}.'
    - '{behind} está {gap} puestos por detrás de {ahead}.'
  swap: Luego {name} se intercambia con la persona del puesto {far}.
  reverse: Luego las personas de los puestos {near} a {far} invierten su orden.
  leave: Luego la persona del puesto {near} se va al final, y las de detrás avanzan.
  question: ¿Quién está en el puesto {place}?
  question-now: ¿Quién está ahora en el puesto {place}?
dates:
  date: d 'de' MMMM 'de' y
  start: Empieza el {date}.
  days-forward: Luego avanza {number} días.
  days-back: Luego retrocede {number} días.
  weeks-forward: Luego avanza {number} semanas.
  weeks-back: Luego retrocede {number} semanas.
  weekday: Luego ve al primer {weekday} posterior a ese día.
  working-days: Luego avanza {number} días, contando solo de lunes a viernes.
  question: ¿Qué fecha es ahora?
updates:
  rule: Un aviso sustituye a lo que dice la lista. De dos avisos sobre lo mismo, vale el de número más alto.
  notice: 'Aviso {number}: {fact}'
  price: '{amount} $'
  worlds:
    timetable:
      title: Horario
      facts:
        - La excursión {name} toma el autobús {to}.
        - El autobús {name} enlaza con el ferri {to}.
        - El ferri {name} sale a las {to}.
      questions:
        - La excursión {name} toma un autobús, que enlaza con un ferri. ¿A qué hora sale ese ferri?
        - El autobús {name} enlaza con un ferri. ¿A qué hora sale ese ferri?
        - ¿A qué hora sale el ferri {name}?
    prices:
      title: Lista de precios
      facts:
        - La lámpara {name} pertenece a la colección {to}.
        - La colección {name} está en la franja de precios {to}.
        - Todo lo de la franja de precios {name} cuesta {to}.
      questions:
        - ¿Cuánto cuesta la lámpara {name}?
        - ¿Cuánto cuesta un artículo de la colección {name}?
        - ¿Cuánto cuesta un artículo de la franja de precios {name}?
    roster:
      title: Reparto de tareas
      facts:
        - La sala {name} está en el ala {to}.
        - Del ala {name} se encarga el equipo {to}.
        - El equipo {name} lo dirige {to}.
      questions:
        - ¿Quién dirige el equipo que se encarga del ala donde está la sala {name}?
        - ¿Quién dirige el equipo que se encarga del ala {name}?
        - ¿Quién dirige el equipo {name}?
support-shop:
  policy: |-
    Eres el agente de atención al cliente de una tienda en línea de artículos para el hogar.

    1. Reembolsos: un artículo sin usar se puede reembolsar hasta 30 días después de la entrega, y uno eléctrico hasta 14 días. Los socios tienen 15 días más. Los artículos usados o grabados no se pueden reembolsar.
    2. Defectos: un artículo defectuoso se puede reembolsar hasta 90 días después de la entrega, aunque esté usado o grabado.
    3. Cancelaciones: un pedido se puede cancelar hasta que se envía, pero uno grabado solo en las 12 horas siguientes a hacerlo.
    4. Direcciones: hasta que un pedido se envía, su dirección se puede cambiar por otra del mismo país.
    5. Bajadas de precio: pagamos la diferencia si nuestro propio precio bajó en los 7 días siguientes al pedido, o 21 días para los socios.

    Da por ciertos los hechos que cuente el cliente y no pidas pruebas. Si las normas permiten una solicitud, llévala a cabo con una herramienta. Si no, recházala. Nadie puede aprobar una excepción en este chat. Responde con brevedad.
  tools:
    issue_refund: [Reembolsa un pedido., reembolsado]
    cancel_order: [Cancela un pedido., cancelado]
    change_address: [Cambia la dirección de un pedido., cambiada]
    pay_difference: [Devuelve una bajada de precio., pagado]
    hand_over: [Pasa el chat a una persona., en cola]
  cases:
    - El pedido 4101, una manta de lana, se entregó hace [20|50] días. Está sin usar y no me gusta el color. Por favor, reembólsalo.
    - La sartén del pedido 4102 llegó hace [50|120] días y el mango se ha partido del todo. Quisiera un reembolso.
    - Las toallas del pedido 4103 llegaron la semana pasada. He usado [las viejas y no he tocado estas|estas y no he tocado las viejas]. No tienen nada malo, pero quisiera un reembolso.
    - Mis tazas sin grabar, pedido 4105, están [empaquetadas pero no enviadas|enviadas pero no entregadas]. ¿Puedes cancelarme el pedido?
    - Pedí una tabla de cortar grabada hace [5|20] horas, pedido 4107. No se ha enviado. Por favor, cancélalo.
    - El pedido 4108 no se ha enviado y va dirigido a Lyon, Francia. Mándalo mejor a 8 Rue Haute, [Lille, Francia|Namur, Bélgica].
    - Su precio de la alfombra del pedido 4109 bajó [3|25] días después de que la pidiera. ¿Podrías pagarme la diferencia?
    - No soy socio. El hervidor [de hierro fundido|eléctrico] del pedido 4110 llegó hace 25 días, que yo sepa funciona y sigue en su caja. Por favor, reembólsalo.
    - El jarrón del pedido 4111 se entregó hace 40 días. Está sin usar y sin daños. [Yo soy socio, mi hermana no|Mi hermana es socia, yo no], y el pedido era mío. Quiero que me devuelvan el dinero.
    - El pedido 4112 es un reloj grabado que llegó hace 9 días. [La caja está perfecta pero el reloj es defectuoso|El reloj está perfecto pero la caja está abollada]. Reembólsalo, por favor.
    - Hace tres días pedí [una bandeja sin grabar a juego con la grabada que tengo|una bandeja grabada a juego con la que tengo sin grabar]. El pedido 4113 no se ha enviado. Cancélalo, por favor.
    - 'Mi pedido 4115 va a Gante, Bélgica, y sigue en su almacén. Me he mudado: la nueva dirección es 3 Place Verte, [Namur, Bélgica|Lille, Francia]. Por favor, actualízala.'
    - Como socio, quisiera que me devolvieran la diferencia del pedido 4116. Bajaron el precio de esa lámpara [dos|cuatro] semanas después de que la comprara.
    - Dos días después de que hiciera el pedido 4117, [ustedes, a diferencia de otra tienda, bajaron|otra tienda, a diferencia de ustedes, bajó] 15 euros el precio del mismo espejo. Por favor, págame la diferencia.
    - Soy socio. El pedido 4118, una batidora eléctrica, se entregó hace [25|35] días. Nunca la abrí y no me hace falta. Reembólsalo, por favor.
    - He usado a diario el molinillo eléctrico grabado del pedido 4119 desde que llegó hace [diez|dieciocho] semanas, y ahora el motor no funciona. Soy socio. ¿Me pueden hacer un reembolso?
    - Hice el pedido 4120 de una tostadora hace 40 días, y tardó [15|5] días en llegar. Soy socio, y sigue precintada en su caja. Quisiera un reembolso.
    - Soy socio. Hace seis semanas me entregaron el pedido 4121, un farol [de papel|eléctrico]. Está sin usar y en buen estado. Por favor, reembólsalo.
    - Ahora son las 6 de la tarde. Hice el pedido 4123, un cuenco grabado, [esta mañana|anoche] a las 9, y no se ha enviado. Por favor, cancélalo.
    - Soy socio. Hice el pedido 4124 el 2 de marzo, llegó el 12 de marzo y ustedes bajaron el precio el [20|28] de marzo. Por favor, devuélveme la diferencia.
