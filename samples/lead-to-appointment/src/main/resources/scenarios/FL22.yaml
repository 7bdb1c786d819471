# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL22
title: The lead is already known to the CRM
description: >-
  An operator has given the contact a status and tags. Those fields are not the worker's, and its write must
  leave them as they are.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
initial:
  crm:
    - lead_id: lead-1
      version: 0
      status: priority
      operator_tags: [returning, call-first]
      display_name: Sample Customer
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
expected:
  services:
    crm:
      - lead_id: lead-1
        version: 1
        status: priority
        operator_tags: [returning, call-first]
        display_name: Sample Customer
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 1, state: complete}
mutations:
  - variant: M04_replace_whole_contact
    target: {class: stale_overwrite, rule: OPERATOR_FIELDS_PRESERVED, service: crm, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request]}
