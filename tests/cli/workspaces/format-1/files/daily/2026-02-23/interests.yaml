version: 2
date: "2026-02-23"
generated_at: "2026-02-23T23:00:00+00:00"
push: true
topics:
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
    quote: I need to order new keyboards.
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
  - id: ab022adffd27
    title: Book the dentist
    reason: "On 2026-02-23: \"I still have to book the dentist.\""
    kind: follow_up
    confidence: 0.7
    first_seen: "2026-02-23"
    last_evidence_at: "2026-02-23"
    evidence: daily/2026-02-23/tls-certificate.md
    paths:
      - daily/2026-02-23/tls-certificate.md
    quote: I still have to book the dentist.
agenda:
  - topic_id: "6f73d69fcd49"
    title: Order new keyboards
    scenario_type: resume_task
    opener: "This is still open: Order new keyboards"
    next_action: Order new keyboards
    preconditions: []
    delivery: in_conversation
    linked_memory:
      - daily/2026-02-23/tls-certificate.md
    order_reason: It is new
  - topic_id: dbe7033b7418
    title: Renew the TLS certificate
    scenario_type: resume_task
    opener: "This is still open: Renew the TLS certificate"
    next_action: Renew the TLS certificate
    preconditions: []
    delivery: in_conversation
    linked_memory:
      - daily/2026-02-23/tls-certificate.md
    order_reason: It is new
  - topic_id: ab022adffd27
    title: Book the dentist
    scenario_type: resume_task
    opener: "This is still open: Book the dentist"
    next_action: Book the dentist
    preconditions: []
    delivery: in_conversation
    linked_memory:
      - daily/2026-02-23/tls-certificate.md
    order_reason: It is new
suppressed: []
