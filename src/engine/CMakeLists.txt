tarn_layer(engine
  USES base storage iceberg sql
  LIBRARIES duckdb Arrow::arrow_shared Parquet::parquet_shared roaring::roaring)
