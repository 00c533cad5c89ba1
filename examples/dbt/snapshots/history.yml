snapshots:
  - name: customer_history
    relation: ref('stg_customers')
    config: {strategy: check, unique_key: id, check_cols: all, hard_deletes: invalidate}

  - name: order_history
    relation: ref('stg_orders')
    config: {strategy: timestamp, unique_key: id, updated_at: updated_at}
