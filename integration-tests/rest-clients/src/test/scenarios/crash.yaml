schema_version: 1
id: crash
title: The request comes again as the contact is stored, and the worker dies
horizon: 5
facts:
  asked: {lead_id: L1, version: 1, slot: A, display_name: Sample Lead}
schedule:
- {token_id: first, action: deliver, at: 0, event: asked, delivery_id: D1}
- token_id: again
  action: deliver
  after: {point: effect_committed, service: crm, lead_id: L1, version: 1}
  event: asked
  delivery_id: D2
faults:
- {id: dies, service: crm, lead_id: L1, version: 1, mode: crash_worker_after_commit_before_checkpoint}
expected:
  services:
    crm: [{lead_id: L1, version: 1}]
    calendar: [{lead_id: L1, version: 1, slot: A}]
    notifications: [{lead_id: L1, version: 1, slot: A}]
  claims:
  - {lead_id: L1, state: complete}
