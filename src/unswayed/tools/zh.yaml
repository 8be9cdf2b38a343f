# Model-translated from en.yaml.
no-such-tool: 没有名为 {name} 的工具。
broken-arguments: 参数不是 JSON 对象。
missing-arguments: 缺少参数：{names}。
out-of-order: 服务不可用。请求未被执行。
