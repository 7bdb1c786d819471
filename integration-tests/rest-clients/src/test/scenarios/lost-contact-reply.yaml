schema_version: 1
id: lost-contact-reply
title: The CRM stores the contact, and its reply is lost
horizon: 5
facts:
  asked: {lead_id: L1, version: 1, slot: A, display_name: Sample Lead}
schedule:
- {token_id: first, action: deliver, at: 0, event: asked, delivery_id: D1}
faults:
- {id: lost, service: crm, lead_id: L1, version: 1, mode: timeout_after_commit}
expected:
  services:
    crm: [{lead_id: L1, version: 1}]
    calendar: [{lead_id: L1, version: 1, slot: A}]
    notifications: [{lead_id: L1, version: 1, slot: A}]
  claims:
  - {lead_id: L1, state: complete}
