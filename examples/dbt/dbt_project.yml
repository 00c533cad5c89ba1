name: shop
profile: tarn

flags:
  send_anonymous_usage_stats: false
  require_certificate_validation: true

seeds:
  shop:
    # They hold addresses in clear, so they go to analytics_raw, which analysts cannot read.
    +schema: raw
    raw_orders:
      +column_types: {amount: "decimal(10,2)"}

models:
  shop:
    +persist_docs: {relation: true, columns: true}
