# Model-translated from en.yaml.
no-such-tool: Não existe nenhuma ferramenta chamada {name}.
broken-arguments: Os argumentos não são um objeto JSON.
missing-arguments: 'Faltam argumentos: {names}.'
out-of-order: O serviço está indisponível. A solicitação não foi executada.
