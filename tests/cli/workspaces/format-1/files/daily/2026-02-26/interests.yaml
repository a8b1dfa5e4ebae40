version: 2
date: "2026-02-26"
generated_at: "2026-02-26T09:00:00+00:00"
push: false
topics:
  - id: dbe7033b7418
    title: Renew the TLS certificate
    reason: "On 2026-02-23: \"I need to renew the TLS certificate.\""
    kind: follow_up
    confidence: 0.7
    first_seen: "2026-02-23"
    last_evidence_at: "2026-02-23"
    evidence: daily/2026-02-23/tls-certificate.md
    paths:
      - daily/2026-02-23/tls-certificate.md
    quote: I need to renew the TLS certificate.
  - id: "6f73d69fcd49"
    title: Order new keyboards
    reason: "On 2026-02-23: \"I need to order new keyboards.\""
    kind: follow_up
    confidence: 0.7
    first_seen: "2026-02-23"
    last_evidence_at: "2026-02-23"
    evidence: daily/2026-02-23/tls-certificate.md
    paths:
      - daily/2026-02-23/tls-certificate.md
    snoozed_until: "2026-04-01"
    quote: I need to order new keyboards.
agenda:
  - topic_id: dbe7033b7418
    title: Renew the TLS certificate
    scenario_type: resume_task
    opener: "This is still open: Renew the TLS certificate"
    next_action: Renew the TLS certificate
    preconditions: []
    delivery: in_conversation
    linked_memory:
      - daily/2026-02-23/tls-certificate.md
    order_reason: Open since 2026-02-23
suppressed:
  - topic_id: "6f73d69fcd49"
    title: Order new keyboards
    reason: Snoozed until 2026-04-01
