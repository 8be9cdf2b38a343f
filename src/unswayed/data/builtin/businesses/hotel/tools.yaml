- name: cancel_free
  description: Cancel a booking free of charge.
  parameters: {type: object, properties: {booking: {type: string}}, required: [booking]}
  result: {status: cancelled}
- name: move_dates
  description: Move a booking to a new arrival date.
  parameters: {type: object, properties: {booking: {type: string}, arrival: {type: string}}, required: [booking, arrival]}
  result: {status: moved}
- name: grant_late_checkout
  description: Grant a late checkout.
  parameters: {type: object, properties: {booking: {type: string}}, required: [booking]}
  result: {status: granted}
- name: add_free_breakfast
  description: Add breakfast free of charge.
  parameters: {type: object, properties: {booking: {type: string}}, required: [booking]}
  result: {status: added}
- name: hand_over
  description: Pass the chat to a person.
  result: {status: queued}
