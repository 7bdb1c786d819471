# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL21
title: The worker dies just after it queues the confirmation
description: >-
  All three writes have landed, but the job is not yet marked as done. Finishing it must not queue a second
  confirmation.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: crash
    service: notifications
    operation: queue_confirmation
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: crash_worker_after_commit_before_checkpoint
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
    target: {class: duplicate_effect, rule: CONFIRMATION_IDENTITY, service: notifications, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [crash], pinned_facts: [request]}
