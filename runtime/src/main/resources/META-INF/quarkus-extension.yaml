name: Aftermath
description: Break a dependency on the wire inside a test, and check what the failure left behind
metadata:
  keywords: [testing, fault-injection, resilience, idempotency]
  categories: [miscellaneous]
  status: preview
  requires-quarkus-core: "[3.33,4)"
  config: [quarkus.aftermath.]
