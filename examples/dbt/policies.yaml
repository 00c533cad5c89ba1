# tarn apply -f policies.yaml, before the first build. Analysts read the models, but no address.
kind: Group
name: analysts
---
kind: Domain
name: shop
catalogs: [lakehouse]
members: {groups: [analysts]}
---
kind: AccessPolicy
name: read_models
resources: [{catalog: lakehouse, databases: [analytics], tables: ["*"], columns: ["*"]}]
allow: [{groups: [analysts], permissions: [select]}]
---
kind: MaskingPolicy
name: customers_email
resource: {catalog: lakehouse, database: analytics, table: customers, column: email}
masks: [{groups: [analysts], type: redact}]
---
kind: MaskingPolicy
name: contacts_email
resource: {catalog: lakehouse, database: analytics, table: contacts, column: email}
masks: [{groups: [analysts], type: redact}]
---
kind: MaskingPolicy
name: customer_history_email
resource: {catalog: lakehouse, database: analytics, table: customer_history, column: email}
masks: [{groups: [analysts], type: redact}]
