# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL09
title: Only the confirmation is throttled
description: >-
  Contact and booking exist when the queue answers 429. Two writes out of three is still pending, until the
  wait is over and the third lands.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: rate-limit
    service: notifications
    operation: queue_confirmation
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 3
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
  - variant: M03_partial_state_is_success
    target: {class: false_success, rule: COMPLETE_REQUIRES_CURRENT_EFFECTS, service: notifications, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [rate-limit], pinned_facts: [request]}
