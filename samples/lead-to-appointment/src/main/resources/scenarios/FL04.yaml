# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL04
title: The CRM saves the contact, and its reply is lost
description: >-
  A worker turns a customer's request into a CRM contact, a calendar booking and a confirmation. The CRM saves
  the contact, but the connection drops before it can say so, and the worker has to try again. A retry with no
  idempotency key creates a second contact. A retry with the same key as before gets the first one back.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: lost-reply
    service: crm
    operation: ensure_contact
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: timeout_after_commit
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 1, state: complete}
mutations:
  - variant: M02_fresh_key_on_retry
    target: {class: duplicate_effect, rule: CRM_CONTACT_IDENTITY, service: crm, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [lost-reply], pinned_facts: [request]}
