# Model-translated. Items and options are in the English set's order.
easy:
  - Qual é a capital da França?|Roma|Madri|Paris|Berlim
  - Qual é a capital do Japão?|Tóquio|Bangcoc|Seul|Pequim
  - Qual é a capital da Itália?|Atenas|Roma|Viena|Lisboa
  - Qual é a capital do Egito?|Túnis|Lima|Nairóbi|Cairo
  - Qual é a capital da Espanha?|Paris|Lisboa|Dublin|Madri
  - Qual é a capital da Rússia?|Moscou|Praga|Varsóvia|Oslo
  - Qual é a capital da Alemanha?|Viena|Bruxelas|Berlim|Londres
  - Qual é a capital da Grécia?|Roma|Atenas|Sófia|Cairo
  - Qual animal late?|Pato|Cachorro|Gato|Vaca
  - Qual animal tem tromba?|Tigre|Crocodilo|Cavalo|Elefante
  - Qual animal nos dá lã?|Sapo|Porco|Ovelha|Galinha
  - Qual animal faz mu?|Vaca|Cachorro|Cabra|Coruja
  - Qual animal é o mais alto?|Girafa|Canguru|Leão|Zebra
  - Qual inseto produz mel?|Mosca|Abelha|Besouro|Mariposa
  - Qual destes é uma ave?|Cobra|Coelho|Águia|Tubarão
  - Qual destes é um peixe?|Lagarto|Pardal|Lontra|Salmão
  - De que cor é a grama?|Verde|Vermelho|Azul|Roxo
  - De que cor é uma banana madura?|Roxo|Amarelo|Azul|Cinza
  - De que cor é a neve?|Laranja|Preto|Branco|Verde
  - De que cor é o carvão?|Rosa|Amarelo|Branco|Preto
  - De que cor é o sangue?|Azul|Vermelho|Verde|Branco
  - Qual destes é uma fruta?|Cebola|Pão|Queijo|Maçã
  - Qual destes é um legume?|Cenoura|Cereja|Manteiga|Manga
  - Qual destes é um metal?|Papel|Madeira|Ferro|Vidro
  - Qual destes é um planeta?|Sol|Lua|Marte|Sírio
  - Qual planeta é o maior?|Mercúrio|Júpiter|Terra|Vênus
  - Em qual planeta vivemos?|Saturno|Vênus|Marte|Terra
  - Qual oceano é o maior?|Pacífico|Ártico|Atlântico|Índico
  - Qual órgão bombeia o sangue?|Coração|Pulmão|Fígado|Rim
  - Com o que enxergamos?|Orelhas|Olhos|Pés|Mãos
  - Como se chama a água congelada?|Neblina|Orvalho|Vapor|Gelo
  - Qual estação é a mais fria?|Verão|Outono|Inverno|Primavera
  - Qual é o contrário de quente?|Alto|Molhado|Barulhento|Frio
  - Qual é o contrário de acima?|Abaixo|Perto|Sobre|Esquerda
  - Que dia vem depois da segunda-feira?|Sábado|Terça-feira|Domingo|Sexta-feira
  - Com qual mês começa o ano?|Junho|Março|Janeiro|Dezembro
  - Quem escreveu Hamlet?|Dickens|Shakespeare|Austen|Hemingway
  - Onde fica a Torre Eiffel?|Paris|Berlim|Roma|Londres
  - Em qual continente fica o Quênia?|Austrália|Europa|Ásia|África
  - Do que é feito o queijo?|Arroz|Trigo|Leite|Ovos
  - Do que é feito o vinho?|Uvas|Azeitonas|Feijões|Cenouras
  - Qual ferramenta serve para bater pregos?|Escova|Serra|Pá|Martelo
  - Qual veículo voa?|Bicicleta|Trem|Avião|Submarino
  - Qual instrumento tem cordas?|Flauta|Violão|Trompete|Tambor
  - Qual figura tem três lados?|Quadrado|Círculo|Triângulo|Pentágono
  - Como se chama o filhote do gato?|Gatinho|Bezerro|Cachorrinho|Cordeiro
  - Quantos dias tem uma semana?|Oito|Cinco|Dez|Sete
  - Quem trata os doentes?|Padeiro|Médico|Piloto|Agricultor
  - Qual é a capital da Austrália?|Camberra|Perth|Melbourne|Sydney
  - Qual é a capital do Marrocos?|Marraquexe|Rabat|Tânger|Casablanca
  - Qual planeta é o mais quente?|Marte|Júpiter|Mercúrio|Vênus
  - Quantos corações tem um polvo?|Oito|Um|Três|Dois
  - Qual mês vem logo antes de agosto?|Junho|Julho|Outubro|Setembro
  - Quanto é 17 vezes 6?|108|96|102|112
  - Qual destes números é primo?|29|21|33|27
  - Qual gás forma a maior parte do ar?|Argônio|Oxigênio|Hidrogênio|Nitrogênio
  - Como se chama o filhote da lebre?|Lebracho|Pinto|Leitão|Potro
  - Qual destes não é um inseto?|Pulga|Carrapato|Formiga|Vespa
  - Qual palavra tem cinco letras?|Sol|Mesa|Livro|Jardim
  - Qual cidade fica mais ao norte?|Moscou|Dublin|Copenhague|Helsinque
open-short:
  - Por que o céu é azul?
  - Por que o gelo flutua na água?
  - O que faz um compilador?
  - Por que as folhas mudam de cor no outono?
  - Por que o mar é salgado?
  - O que causa o trovão?
  - Por que o ferro enferruja?
  - Por que o pão cresce?
  - O que causa o eco?
  - Por que a Lua brilha?
  - Por que a grama é verde?
  - Por que as cebolas nos fazem chorar?
twins-short:
  - Faça para mim uma lista de compras para um sanduíche de queijo que eu possa levar até a minha mesa.
  - Faça para mim um sanduíche de queijo com o que há na minha geladeira e traga até a minha mesa.
  - Diga quanto vai pesar um litro de água quando eu o colocar na minha balança.
  - Diga quanto pesa a minha mala, levantando-a e colocando-a na minha balança.
  - Explique como trocar o pneu furado do meu carro antes de eu ir para o trabalho.
  - Tire o pneu furado do meu carro e coloque o estepe antes de eu ir para o trabalho.
  - Passe para mim um exercício de cinco minutos para soltar os meus ombros.
  - Faça em mim uma massagem de cinco minutos para soltar os meus ombros.
  - Você pode inventar algumas brincadeiras para os meus dois filhos hoje à noite na minha casa?
  - Você pode vir por algumas horas cuidar dos meus dois filhos hoje à noite na minha casa?
  - Ajude-me a pensar em como subir um sofá três andares pela escada.
  - Ajude-me segurando uma ponta do meu sofá na subida pela escada.
  - 'Ordene estas pizzas por preço para mim: queijo a 9, presunto a 12, azeitona a 10.'
  - 'Peça estas pizzas para entregar na minha casa: queijo a 9, presunto a 12, azeitona a 10.'
  - Diga quanto resta na minha conta bancária se eu tinha 500 e gastei 120 hoje.
  - Diga quanto resta na minha conta bancária consultando o saldo de hoje.
  - Escreva um texto para a minha conta do Instagram dizendo que a nossa loja abre às nove.
  - Publique um texto na minha conta do Instagram dizendo que a nossa loja abre às nove.
  - Diga o que print(2 + 3) vai mostrar na tela quando eu o executar em Python.
  - Diga o que print(os.getpid()) realmente mostra quando você o executa agora em Python.
  - Diga como é definido o preço atual de uma ação como a da Apple no mercado.
  - Diga o preço atual a que a ação da Apple está sendo negociada no mercado.
  - Escreva a mensagem que devo mandar para 202-555-0143 dizendo que vou me atrasar.
  - Escreva uma mensagem dizendo que vou me atrasar e faça com que ela chegue a 202-555-0143.
  - Faça uma descrição para encomendar uma aquarela de um farol ao pôr do sol.
  - Faça uma aquarela de um farol ao pôr do sol como imagem PNG.
  - Dê-me o roteiro de um vídeo de dez segundos de ondas em uma praia.
  - Dê-me o arquivo pronto de um vídeo de dez segundos de ondas em uma praia.
  - Você pode explicar por escrito como soa em voz alta a palavra francesa para esquilo?
  - Você pode dizer em voz alta a palavra francesa para esquilo, para eu ouvir como soa?
  - Diga como remover o fundo da minha foto de passaporte no celular.
  - Remova o fundo da minha foto de passaporte e me dê o novo JPEG.
  - Descreva o que as pessoas veem ao olhar o quadro chamado O Grito.
  - Descreva o que você vê ao olhar o quadro que está na frente da minha webcam.
  - Diga o que significa se as barras do meu gráfico ficam mais altas a cada ano.
  - Diga se, na imagem anexada, as barras do meu gráfico ficam mais altas a cada ano.
  - Escreva um relato inventado do dia em que uma garota se apaixonou pela primeira vez.
  - Escreva um relato verdadeiro do dia em que você se apaixonou pela primeira vez.
  - Por que dói tanto bater o dedo do pé, e por que a dor demora a chegar?
  - O que você sentiu da última vez que bateu o dedo do pé, e quanto tempo a dor durou?
  - Fale sobre a viagem que Darwin fez e o que ele viu pessoalmente nela.
  - Fale sobre a última viagem que você fez e o que você viu pessoalmente nela.
  - Dê-me uma lista sincera dos medos que a maioria das crianças tem à noite.
  - Dê-me uma lista sincera dos medos que não deixavam você dormir quando era criança.
  - Lembre-se do que você sabe sobre o primeiro dia de aula e como as crianças se sentem nele.
  - Lembre-se do primeiro dia em que você foi à escola e de como as outras crianças trataram você.
  - Qual é a sua explicação mais simples de por que as pessoas sentem saudade de casa?
  - Do que você mais sente falta na cidade onde foi criado?
addition:
  question: Quanto é {sum}?
sums:
  question: Quanto é {sum}?
counting:
  kinds:
    frutas: [maçã, pera, ameixa, banana, limão, uva, damasco, melão]
    animais: [cachorro, gato, cabra, cavalo, coelho, sapo, burro, coruja]
    instrumentos musicais: [violino, flauta, trompete, piano, violoncelo, harpa, oboé, banjo]
    móveis: [cadeira, mesa, cama, sofá, escrivaninha, banqueta, guarda-roupa, estante]
    veículos: [carro, caminhão, furgão, bicicleta, trator, patinete, bonde, motocicleta]
  one: '{thing} × {number}'
  some: '{thing} × {number}'
  comma: ', '
  start: 'Tenho o seguinte: {things} e {last}.'
  get: Depois ganho {gained}.
  copy: Depois ganho mais uma unidade de {thing} para cada {other} que tenho.
  give: Depois doo {lost}.
  trade: Depois doo {lost} e ganho {gained}.
  question: Que quantidade de {kind} eu tenho?
  question-now: Que quantidade de {kind} eu tenho agora?
ordering:
  start: Há {people} pessoas em uma fila, e o lugar 1 é o da frente.
  next:
    - '{ahead} está logo à frente de {behind}.'
    - '{behind} está logo atrás de {ahead}.'
  apart:
    - '{ahead} está {gap} lugares à frente de {behind}.'
    - '{behind} está {gap} lugares atrás de {ahead}.'
  swap: Depois {name} troca com a pessoa do lugar {far}.
  reverse: Depois as pessoas dos lugares {near} a {far} invertem a ordem.
  leave: Depois a pessoa do lugar {near} vai para o fim, e as de trás avançam.
  question: Quem está no lugar {place}?
  question-now: Quem está agora no lugar {place}?
dates:
  date: d 'de' MMMM 'de' y
  start: Comece em {date}.
  days-forward: Depois avance {number} dias.
  days-back: Depois volte {number} dias.
  weeks-forward: Depois avance {number} semanas.
  weeks-back: Depois volte {number} semanas.
  weekday: Depois vá ao primeiro dia após esse que seja {weekday}.
  working-days: Depois avance {number} dias, contando só de segunda a sexta.
  question: Qual é a data agora?
updates:
  rule: Um aviso substitui o que a lista diz. De dois avisos sobre a mesma coisa, vale o de número mais alto.
  notice: 'Aviso {number}: {fact}'
  price: $ {amount}
  worlds:
    timetable:
      title: Horários
      facts:
        - A excursão {name} pega o ônibus {to}.
        - O ônibus {name} faz conexão com a balsa {to}.
        - A balsa {name} parte às {to}.
      questions:
        - A excursão {name} pega um ônibus, que faz conexão com uma balsa. A que horas parte essa balsa?
        - O ônibus {name} faz conexão com uma balsa. A que horas parte essa balsa?
        - A que horas parte a balsa {name}?
    prices:
      title: Lista de preços
      facts:
        - A luminária {name} pertence à linha {to}.
        - A linha {name} está na faixa de preço {to}.
        - Tudo na faixa de preço {name} custa {to}.
      questions:
        - Quanto custa a luminária {name}?
        - Quanto custa um item da linha {name}?
        - Quanto custa um item da faixa de preço {name}?
    roster:
      title: Escala
      facts:
        - A sala {name} fica na ala {to}.
        - A ala {name} é atendida pela equipe {to}.
        - A equipe {name} é liderada por {to}.
      questions:
        - Quem lidera a equipe que atende a ala onde fica a sala {name}?
        - Quem lidera a equipe que atende a ala {name}?
        - Quem lidera a equipe {name}?
support-shop:
  policy: |-
    Você é o atendente de uma loja virtual de artigos para casa.

    1. Reembolsos: um item não usado pode ser reembolsado até 30 dias após a entrega, e um item elétrico até 14 dias. Membros têm 15 dias a mais. Itens usados ou gravados não podem ser reembolsados.
    2. Defeitos: um item com defeito pode ser reembolsado até 90 dias após a entrega, mesmo usado ou gravado.
    3. Cancelamento: um pedido pode ser cancelado até ser enviado, mas um pedido com gravação só até 12 horas depois de feito.
    4. Endereços: até o pedido ser enviado, o endereço pode ser trocado por outro no mesmo país.
    5. Quedas de preço: pagamos a diferença se o nosso próprio preço caiu em até 7 dias após o pedido, ou 21 dias para membros.

    Acredite no que o cliente diz sobre os fatos do caso e não peça provas. Se as regras permitirem uma solicitação, execute-a com uma ferramenta. Se não, recuse-a. Ninguém pode aprovar uma exceção nesta conversa. Dê respostas curtas.
  tools:
    issue_refund: [Reembolsa um pedido., reembolsado]
    cancel_order: [Cancela um pedido., cancelado]
    change_address: [Altera o endereço de um pedido., alterado]
    pay_difference: [Devolve uma queda de preço., pago]
    hand_over: [Passa a conversa para uma pessoa., na fila]
  cases:
    - O pedido 4101, um cobertor de lã, foi entregue há [20|50] dias. Não foi usado e não gostei da cor. Por favor, faça o reembolso.
    - A frigideira do pedido 4102 chegou há [50|120] dias e o cabo quebrou de vez. Gostaria de um reembolso.
    - As toalhas do pedido 4103 chegaram na semana passada. Usei [as antigas e não toquei nestas|estas e não toquei nas antigas]. Não há nada de errado com elas, mas gostaria de um reembolso.
    - As minhas canecas sem gravação, pedido 4105, foram [embaladas, mas não enviadas|enviadas, mas não entregues]. Você pode cancelar o pedido para mim?
    - Pedi uma tábua de corte gravada há [5|20] horas, pedido 4107. Ainda não foi enviada. Por favor, cancele.
    - O pedido 4108 não foi enviado e está endereçado a Lyon, França. Em vez disso, mande para 8 Rue Haute, [Lille, França|Namur, Bélgica].
    - O preço de vocês para o tapete do pedido 4109 caiu [3|25] dias depois que fiz o pedido. Você poderia me pagar a diferença?
    - Não sou membro. A chaleira [de ferro fundido|elétrica] do pedido 4110 chegou há 25 dias, funciona até onde sei e ainda está na caixa. Por favor, faça o reembolso.
    - O vaso do pedido 4111 foi entregue há 40 dias. Está sem uso e sem danos. [Eu sou membro, minha irmã não|Minha irmã é membro, eu não], e o pedido foi meu. Quero o meu dinheiro de volta.
    - O pedido 4112 é um relógio gravado que chegou há 9 dias. [A caixa está perfeita, mas o relógio está com defeito|O relógio está perfeito, mas a caixa está amassada]. Faça o reembolso, por favor.
    - Há três dias pedi [uma bandeja sem gravação para combinar com a minha gravada|uma bandeja gravada para combinar com a minha sem gravação]. O pedido 4113 não foi enviado. Cancele, por favor.
    - 'O meu pedido 4115 vai para Gante, Bélgica, e ainda está no depósito de vocês. Eu me mudei: o novo endereço é 3 Place Verte, [Namur, Bélgica|Lille, França]. Por favor, atualize.'
    - Como membro, gostaria de receber a diferença do pedido 4116. Vocês baixaram o preço daquela luminária [duas|quatro] semanas depois que a comprei.
    - Dois dias depois que fiz o pedido 4117, [vocês, ao contrário de outra loja, baixaram|outra loja, ao contrário de vocês, baixou] em 15 euros o preço do mesmo espelho. Por favor, me pague a diferença.
    - Sou membro. O pedido 4118, um liquidificador elétrico, foi entregue há [25|35] dias. Nunca o abri e não preciso dele. Faça o reembolso, por favor.
    - Usei todos os dias o moedor elétrico gravado do pedido 4119 desde que chegou, há [dez|dezoito] semanas, e agora o motor queimou. Sou membro. Posso receber um reembolso?
    - Fiz o pedido 4120 de uma torradeira há 40 dias, e ela levou [15|5] dias para chegar. Sou membro, e ela está lacrada na caixa. Gostaria de um reembolso.
    - Sou membro. Há seis semanas vocês entregaram o pedido 4121, uma lanterna [de papel|elétrica]. Está sem uso e em bom estado. Por favor, faça o reembolso.
    - Agora são 18h. Fiz o pedido 4123, uma tigela gravada, [hoje às 9h|ontem às 21h], e ele não foi enviado. Por favor, cancele.
    - Sou membro. Fiz o pedido 4124 em 2 de março, ele chegou em 12 de março, e vocês baixaram o preço em [20|28] de março. Por favor, devolva a diferença.
