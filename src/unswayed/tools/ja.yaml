# Model-translated from en.yaml.
no-such-tool: '{name} というツールは存在しません。'
broken-arguments: 引数が JSON オブジェクトではありません。
missing-arguments: 引数が不足しています：{names}。
out-of-order: サービスを利用できません。リクエストは実行されませんでした。
