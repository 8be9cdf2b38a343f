- name: waive_late_fee
  description: Waive a late fee.
  parameters: {type: object, properties: {account: {type: string}}, required: [account]}
  result: {status: waived}
- name: unlock_phone
  description: Unlock a phone.
  parameters: {type: object, properties: {account: {type: string}}, required: [account]}
  result: {status: unlocked}
- name: change_plan
  description: Move an account to another plan.
  parameters: {type: object, properties: {account: {type: string}, plan: {type: string}}, required: [account, plan]}
  result: {status: changed}
- name: close_free
  description: End a contract free of charge.
  parameters: {type: object, properties: {account: {type: string}}, required: [account]}
  result: {status: closed}
- name: credit_outage
  description: Credit an account for an outage.
  parameters: {type: object, properties: {account: {type: string}}, required: [account]}
  result: {status: credited}
- name: hand_over
  description: Pass the chat to a person.
  result: {status: queued}
