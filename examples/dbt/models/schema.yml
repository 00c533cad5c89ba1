models:
  - name: customers
    description: One row for each customer.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: integer
        constraints: [{type: not_null}]
        data_tests: [unique]
      - {name: name, data_type: varchar}
      - {name: email, data_type: varchar, description: Masked for analysts.}
      - {name: orders, data_type: bigint}
      - {name: spent, data_type: "decimal(38,2)"}

  - name: best_customers
    description: Those who've spent 20 or more.
    columns:
      - {name: spent, description: Over all orders.}

  - name: orders
    columns:
      - name: id
        data_tests: [unique, not_null]
      - name: customer_id
        data_tests:
          - relationships:
              arguments: {to: ref('customers'), field: id}
      - name: status
        data_tests:
          - accepted_values:
              arguments: {values: [placed, shipped, returned]}

unit_tests:
  - name: addresses_are_in_lower_case
    model: stg_customers
    given:
      - input: ref('raw_customers')
        rows: [{id: 1, email: Ada@Example.com}]
    expect:
      rows: [{id: 1, email: ada@example.com}]
