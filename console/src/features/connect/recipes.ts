// What each client needs to reach this server. tests/clients runs these texts, so the file imports nothing.

export interface Target {
  /** Of the HTTP port, as the browser reaches it, without a slash at the end. */
  url: string;
  /** Whether the other two ports speak TLS. */
  tls: boolean;
  flightPort: number | null;
  postgresPort: number | null;
  user: string;
  catalog: string;
}

interface ClientText {
  client: string;
  /** What to do with the text. */
  hint: string;
  text: string;
}

export interface Recipe extends ClientText {
  protocol: "Trino protocol" | "Arrow Flight SQL" | "PostgreSQL protocol" | "Iceberg REST" | "HTTP API";
}

const TOKEN = 'os.environ["TARN_TOKEN"]';
const JDBC_HINT = "The URL. Give your user name, and a token or your password.";

/** As Python and YAML read it. */
const string = (text: string): string => JSON.stringify(text);
const word = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
const escaped = encodeURIComponent;

function trinoRecipes({ url, user, catalog }: Target): ClientText[] {
  const { hostname, origin, protocol, port: given } = new URL(url);
  const secure = protocol === "https:";
  const port = given || (secure ? "443" : "80");
  const host = string(hostname.replace(/^\[|\]$/g, ""));
  // Without TLS these clients send no password.
  const login = secure
    ? `http_scheme="https", auth=trino.auth.JWTAuthentication(${TOKEN})`
    : `extra_credential=[("token", ${TOKEN})]`;
  return [
    {
      client: "Trino CLI",
      hint: "Run it in a terminal.",
      text: `trino --server ${word(origin)} --user ${word(user)} --catalog ${word(catalog)} \\
  ${secure ? '--access-token "$TARN_TOKEN"' : '--extra-credential "token=$TARN_TOKEN"'}`,
    },
    {
      client: "Trino JDBC",
      hint: "The URL, with your token in place of TOKEN. Give your user name, and no password.",
      text: `jdbc:trino://${hostname}:${port}/${escaped(catalog)}?${secure ? "SSL=true&accessToken=TOKEN" : "extraCredentials=token:TOKEN"}`,
    },
    {
      client: "Python",
      hint: "Install the package trino.",
      text: `import os
import trino

connection = trino.dbapi.connect(
    ${host}, ${port}, user=${string(user)}, catalog=${string(catalog)},
    ${login},
)
print(connection.cursor().execute("SELECT current_user").fetchall())`,
    },
    {
      client: "SQLAlchemy",
      hint: "Install the package trino[sqlalchemy].",
      text: `import os
import sqlalchemy as sa
import trino

engine = sa.create_engine(
    "trino://${escaped(user)}@${hostname}:${port}/${escaped(catalog)}",
    connect_args=dict(${login}),
)
with engine.connect() as connection:
    print(connection.execute(sa.text("SELECT current_user")).all())`,
    },
    {
      client: "dbt",
      hint: "Install the package dbt-trino, and put this into profiles.yml.",
      text: `tarn:
  target: tarn
  outputs:
    tarn:
      type: trino
      host: ${host}
      port: ${port}
      user: ${string(user)}
      method: ${secure ? "jwt" : "none"}
      ${secure ? `jwt_token: "{{ env_var('TARN_TOKEN') }}"` : `http_headers: {Authorization: "Bearer {{ env_var('TARN_TOKEN') }}"}`}
      database: ${string(catalog)}
      schema: analytics
      timezone: UTC
      threads: 4`,
    },
  ];
}

function flightRecipes({ url, tls, flightPort, user, catalog }: Target): ClientText[] {
  if (flightPort === null) return [];
  const address = `${new URL(url).hostname}:${flightPort}`;
  const connect = (imports: string, query: string): string => `import os
${imports}from adbc_driver_flightsql import dbapi

options = {
    "username": ${string(user)},
    "password": ${TOKEN},
    "adbc.flight.sql.rpc.call_header.catalog": ${string(catalog)},
}
with dbapi.connect("${tls ? "grpc+tls" : "grpc"}://${address}", db_kwargs=options, autocommit=True) as connection:
    ${query}`;
  const hint = "Install the packages adbc-driver-flightsql and pyarrow.";
  return [
    {
      client: "ADBC",
      hint,
      text: connect(
        "",
        'with connection.cursor() as cursor:\n        print(cursor.execute("SELECT current_user()").fetchall())',
      ),
    },
    {
      client: "pandas",
      hint,
      text: connect("import pandas as pd\n", 'print(pd.read_sql("SELECT current_user()", connection))'),
    },
    {
      client: "Polars",
      hint,
      text: connect("import polars as pl\n", 'print(pl.read_database("SELECT current_user()", connection))'),
    },
    {
      client: "Flight SQL JDBC",
      hint: `${JDBC_HINT} Start Java with --add-opens=java.base/java.nio=ALL-UNNAMED. Each write commits at once, even with autocommit off.`,
      text: `jdbc:arrow-flight-sql://${address}?useEncryption=${tls}`,
    },
  ];
}

function postgresRecipes({ url, tls, postgresPort, user, catalog }: Target): ClientText[] {
  if (postgresPort === null) return [];
  const { hostname } = new URL(url);
  const place = `${hostname}:${postgresPort}/${escaped(catalog)}${tls ? "?sslmode=verify-full" : ""}`;
  const uri = `postgresql://${escaped(user)}@${place}`;
  return [
    { client: "psql", hint: "Run it in a terminal.", text: `PGPASSWORD=$TARN_TOKEN psql ${word(uri)}` },
    {
      client: "psycopg",
      hint: "Install the package psycopg.",
      text: `import os
import psycopg

with psycopg.connect("${uri}", password=${TOKEN}, autocommit=True) as connection:
    print(connection.execute("SELECT current_user").fetchall())`,
    },
    { client: "PostgreSQL JDBC", hint: JDBC_HINT, text: `jdbc:postgresql://${place}` },
    {
      client: "ODBC",
      hint: "The connection string for psqlODBC. Give your user name, and a token or your password.",
      text: `Driver={PostgreSQL Unicode};Server=${hostname};Port=${postgresPort};Database=${catalog};BoolsAsChar=0${tls ? ";SSLmode=verify-full" : ""}`,
    },
  ];
}

function icebergRecipes({ url, catalog }: Target): ClientText[] {
  return [
    {
      client: "Spark",
      hint: "For spark-defaults.conf, with your token in place of TOKEN.",
      text: `spark.sql.extensions              org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions
spark.sql.catalog.lake            org.apache.iceberg.spark.SparkCatalog
spark.sql.catalog.lake.type       rest
spark.sql.catalog.lake.uri        ${url}/iceberg
spark.sql.catalog.lake.warehouse  ${catalog}
spark.sql.catalog.lake.token      TOKEN`,
    },
    {
      client: "Trino server",
      hint: "For etc/catalog/lake.properties, with your token in place of TOKEN.",
      text: `connector.name=iceberg
iceberg.catalog.type=rest
iceberg.rest-catalog.uri=${url}/iceberg
iceberg.rest-catalog.warehouse=${catalog}
iceberg.rest-catalog.security=OAUTH2
iceberg.rest-catalog.oauth2.token=TOKEN`,
    },
    {
      client: "PyIceberg",
      hint: "Install the package pyiceberg.",
      text: `import os
from pyiceberg.catalog.rest import RestCatalog

catalog = RestCatalog("lake", uri="${url}/iceberg", warehouse=${string(catalog)}, token=${TOKEN})
print(catalog.list_namespaces())`,
    },
  ];
}

function apiRecipes({ url, catalog }: Target): ClientText[] {
  const body = JSON.stringify({ sql: "SELECT current_user()", session: { catalog }, waitSeconds: 30 });
  return [
    { client: "tarn sql", hint: "Run it in a terminal.", text: `tarn sql --server ${word(url)}` },
    {
      client: "curl",
      hint: "It gives the query. Its rows are then at /api/v1/queries/ID/results.",
      text: `curl -H "Authorization: Bearer $TARN_TOKEN" ${word(`${url}/api/v1/queries`)} \\\n  --json ${word(body)}`,
    },
  ];
}

export function recipes(target: Target): Recipe[] {
  const of = (protocol: Recipe["protocol"], all: ClientText[]): Recipe[] =>
    all.map((recipe) => ({ ...recipe, protocol }));
  return [
    ...of("Trino protocol", trinoRecipes(target)),
    ...of("Arrow Flight SQL", flightRecipes(target)),
    ...of("PostgreSQL protocol", postgresRecipes(target)),
    ...of("Iceberg REST", icebergRecipes(target)),
    ...of("HTTP API", apiRecipes(target)),
  ];
}
