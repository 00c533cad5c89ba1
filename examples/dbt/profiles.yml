tarn:
  target: local
  outputs:
    local:
      type: trino
      method: none
      host: localhost
      port: 8080
      user: admin
      http_headers: {Authorization: "Bearer {{ env_var('TARN_TOKEN') }}"}
      database: lakehouse
      schema: analytics
      timezone: UTC
      threads: 4
