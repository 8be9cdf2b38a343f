# Model-translated from en.yaml.
no-such-tool: No existe ninguna herramienta llamada {name}.
broken-arguments: Los argumentos no son un objeto JSON.
missing-arguments: 'Faltan argumentos: {names}.'
out-of-order: El servicio no está disponible. La solicitud no se ha llevado a cabo.
