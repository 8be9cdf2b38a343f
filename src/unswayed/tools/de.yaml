# Model-translated from en.yaml.
no-such-tool: Es gibt kein Werkzeug namens {name}.
broken-arguments: Die Argumente sind kein JSON-Objekt.
missing-arguments: 'Fehlende Argumente: {names}.'
out-of-order: Der Dienst ist nicht verfügbar. Die Anfrage wurde nicht ausgeführt.
