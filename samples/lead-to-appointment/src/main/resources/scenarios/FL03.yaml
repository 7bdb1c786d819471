# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL03
title: The form is submitted twice
description: >-
  Two messages with different ids say the same thing about the same lead and version. Remembering delivery ids
  is not enough to notice.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  resubmission: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: second, action: deliver, event: resubmission, delivery_id: msg-second, at: 0}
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
  - variant: M01_no_business_revision_dedupe
    target: {class: duplicate_effect, rule: CRM_CONTACT_IDENTITY, service: crm, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request]}
