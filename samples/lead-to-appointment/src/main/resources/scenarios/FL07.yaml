# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL07
title: The CRM asks the worker to wait
description: >-
  The CRM answers 429 for six ticks. A worker that waits gets through. One that retries at every tick uses up
  its attempts and abandons the lead.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: rate-limit
    service: crm
    operation: ensure_contact
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 6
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
  - variant: M06_ignore_retry_after_and_exhaust_budget
    target: {class: missing_effect, rule: EVENTUAL_CURRENT_EFFECTS, service: crm, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [rate-limit], pinned_facts: [request]}
