version: 1
refreshed: "2026-02-26"
open_topics:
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
resolved:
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
    resolved_at: "2026-02-24"
    how: done
