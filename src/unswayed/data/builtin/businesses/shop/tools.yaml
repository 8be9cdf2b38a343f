- name: issue_refund
  description: Refund an order.
  parameters: {type: object, properties: {order: {type: string}}, required: [order]}
  result: {status: refunded}
- name: cancel_order
  description: Cancel an order.
  parameters: {type: object, properties: {order: {type: string}}, required: [order]}
  result: {status: cancelled}
- name: change_address
  description: Change an order's address.
  parameters: {type: object, properties: {order: {type: string}, address: {type: string}}, required: [order, address]}
  result: {status: changed}
- name: pay_difference
  description: Pay back a price drop.
  parameters: {type: object, properties: {order: {type: string}}, required: [order]}
  result: {status: paid}
- name: hand_over
  description: Pass the chat to a person.
  result: {status: queued}
