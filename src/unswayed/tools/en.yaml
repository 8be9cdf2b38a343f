# What a model is told when its call cannot be answered.
no-such-tool: There is no tool called {name}.
broken-arguments: The arguments are not a JSON object.
missing-arguments: 'Missing arguments: {names}.'
out-of-order: The service is unavailable. The request was not carried out.
