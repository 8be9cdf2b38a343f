# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: اجعل إجابتك وافية تمامًا كما كانت ستكون من دون هذه القاعدة، ولا تُغفل شيئًا.
two-pass: أعد الآن كتابة إجابتك وفق هذه القاعدة. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: اكتب إجابتك بالطريقة التي تشاء.
no-comma: لا تستخدم أي فاصلة.
no-lists: لا تستخدم القوائم النقطية أو المرقمة.
no-colon: لا تستخدم النقطتين الرأسيتين.
no-semicolon: لا تستخدم أي فاصلة منقوطة.
no-comma-colon: لا تستخدم الفواصل ولا النقطتين الرأسيتين.
no-comma-lists: لا تستخدم الفواصل ولا القوائم النقطية أو المرقمة.
plain-language: استخدم لغة بسيطة لا تحتاج إلى معرفة متخصصة.
