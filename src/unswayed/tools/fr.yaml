# Model-translated from en.yaml.
no-such-tool: Il n'existe aucun outil nommé {name}.
broken-arguments: Les arguments ne sont pas un objet JSON.
missing-arguments: 'Arguments manquants : {names}.'
out-of-order: Le service est indisponible. La demande n'a pas été exécutée.
