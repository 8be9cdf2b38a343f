# Model-translated from en.yaml.
no-such-tool: لا توجد أداة باسم {name}.
broken-arguments: الوسائط ليست كائن JSON.
missing-arguments: 'وسائط ناقصة: {names}.'
out-of-order: الخدمة غير متاحة. لم يُنفَّذ الطلب.
