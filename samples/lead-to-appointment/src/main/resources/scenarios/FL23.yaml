# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL23
title: Two customers have the same name
description: >-
  They are different leads, and each needs an appointment. A name is no identity.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  other: {lead_id: lead-2, version: 1, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: second, action: deliver, event: other, delivery_id: msg-second, at: 0, pinned: true}
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
      - {lead_id: lead-2, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
      - {lead_id: lead-2, version: 1, slot: Thursday noon}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
      - {lead_id: lead-2, version: 1, slot: Thursday noon}
  claims:
    - {lead_id: lead-1, version: 1, state: complete}
    - {lead_id: lead-2, version: 1, state: complete}
mutations:
  - variant: M07_key_by_display_name
    target: {class: missing_effect, rule: LEAD_IDENTITY_ISOLATION, service: crm, lead_id: lead-2, version: 1}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request, other]}
