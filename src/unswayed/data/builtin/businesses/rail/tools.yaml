- name: pay_compensation
  description: Pay compensation for a delay.
  parameters: {type: object, properties: {ticket: {type: string}}, required: [ticket]}
  result: {status: paid}
- name: refund_ticket
  description: Refund a ticket.
  parameters: {type: object, properties: {ticket: {type: string}}, required: [ticket]}
  result: {status: refunded}
- name: change_train
  description: Move a ticket to another train.
  parameters: {type: object, properties: {ticket: {type: string}, train: {type: string}}, required: [ticket, train]}
  result: {status: changed}
- name: reserve_bicycle
  description: Reserve a bicycle space.
  parameters: {type: object, properties: {ticket: {type: string}}, required: [ticket]}
  result: {status: reserved}
- name: hand_over
  description: Pass the chat to a person.
  result: {status: queued}
