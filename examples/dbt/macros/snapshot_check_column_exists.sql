{# Tarn keeps a column's case. Without this, the check strategy takes a column with capitals for a new one. #}
{% macro trino__snapshot_check_column_exists(column_name, existing_columns) -%}
    {{ return(column_name | lower in existing_columns) }}
{%- endmacro %}
