# The server completes this from its own tables when it serves /api/v1/openapi.json: see the
# schemas ErrorCode, Kind, Resource and ResourceInput.
openapi: 3.1.0
info:
  title: Tarn
  version: "1"
  description: >-
    Identities, resources, access and queries. A request with an unknown field is refused. Each
    reply has the header X-Request-Id, which is in the server's log too.
servers:
  - url: /api/v1
security:
  - bearer: []
  - basic: []
  - cookie: []
tags:
  - name: identities
  - name: resources
  - name: access
  - name: queries
  - name: names
  - name: loading
  - name: worksheets
  - name: description

paths:
  /sign-in:
    post:
      operationId: signIn
      tags: [identities]
      summary: Trade a name and a password for a token that expires
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SignInRequest"}
      responses:
        "200":
          description: The token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SignIn"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
  /sign-out:
    post:
      operationId: signOut
      tags: [identities]
      summary: End the token from signing in that this request bears
      responses:
        "204": {description: It has ended.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        default: {$ref: "#/components/responses/Failure"}
  /session:
    post:
      operationId: startSession
      tags: [identities]
      summary: Sign a browser in, with a password or the code of a sign-in link
      description: "It needs the header `X-Tarn-Console: 1`, and sets the cookie."
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SessionRequest"}
      responses:
        "200":
          description: Who is now signed in.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Me"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: endSession
      tags: [identities]
      summary: End the cookie's sign-in, if it still lasts, and clear the cookie
      description: "It needs the header `X-Tarn-Console: 1`."
      security: []
      responses:
        "204": {description: The browser is signed out.}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
  /me:
    get:
      operationId: getMe
      tags: [identities]
      summary: Tell who the caller is
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Me"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
  /users/{user}/password:
    parameters:
      - $ref: "#/components/parameters/User"
    put:
      operationId: setPassword
      tags: [identities]
      summary: Set one's own password or, as an admin, anyone's
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PasswordRequest"}
      responses:
        "204": {description: It is set.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
  /users/{user}/tokens:
    parameters:
      - $ref: "#/components/parameters/User"
    get:
      operationId: listTokens
      tags: [identities]
      summary: List a user's tokens, without their secrets
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TokenList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createToken
      tags: [identities]
      summary: Make a token
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TokenRequest"}
      responses:
        "201":
          description: The only reply that ever holds the token itself.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IssuedToken"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /users/{user}/tokens/{name}:
    parameters:
      - $ref: "#/components/parameters/User"
      - $ref: "#/components/parameters/Name"
    delete:
      operationId: revokeToken
      tags: [identities]
      summary: End a token at once
      responses:
        "204": {description: It has ended.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}

  /resources/{kind}:
    parameters:
      - $ref: "#/components/parameters/Kind"
    get:
      operationId: listResources
      tags: [resources]
      summary: List the resources of a kind, by name
      parameters:
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageToken"
        - $ref: "#/components/parameters/ResourceFormat"
      responses:
        "200":
          description: A page of them. As YAML, all of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceList"}
            application/yaml:
              schema: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createResource
      tags: [resources]
      summary: Create a resource
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResourceInput"}
      responses:
        "201":
          description: The resource as stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resource"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /resources/{kind}/{name}:
    parameters:
      - $ref: "#/components/parameters/Kind"
      - $ref: "#/components/parameters/Name"
    get:
      operationId: getResource
      tags: [resources]
      summary: Read a resource
      parameters:
        - $ref: "#/components/parameters/ResourceFormat"
      responses:
        "200":
          description: The resource.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resource"}
            application/yaml:
              schema: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    put:
      operationId: updateResource
      tags: [resources]
      summary: Replace a resource, if it still has the `version` given
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResourceInput"}
      responses:
        "200":
          description: The resource as stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resource"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deleteResource
      tags: [resources]
      summary: Delete a resource that nothing uses
      responses:
        "200":
          description: What was deleted.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Change"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /apply:
    post:
      operationId: apply
      tags: [resources]
      summary: Create or replace all the resources in a text, or none
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ApplyRequest"}
      responses:
        "200":
          description: What has changed, or would.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Changes"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /catalogs/{name}/test:
    parameters:
      - $ref: "#/components/parameters/Name"
    post:
      operationId: testCatalog
      tags: [resources]
      summary: Check that a catalog and its storage can be reached
      responses:
        "200":
          description: How each check went, also if some failed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionReport"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}

  /catalog-tests:
    post:
      operationId: testCatalogDocument
      tags: [resources]
      summary: Check a catalog as it would be saved, and store nothing
      description: "For admins. `{stored: true}` is the secret of the stored catalog of that name."
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResourceInput"}
      responses:
        "200":
          description: How each check went, also if some failed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionReport"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /bucket-tests:
    post:
      operationId: testBucketDocument
      tags: [resources]
      summary: Check a bucket as it would be saved, and store nothing
      description: "For admins. `{stored: true}` is the secret of the stored bucket of that name."
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResourceInput"}
      responses:
        "200":
          description: How each check went, also if some failed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionReport"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}

  /catalogs/{name}/import:
    parameters:
      - $ref: "#/components/parameters/Name"
    post:
      operationId: importCatalog
      tags: [resources]
      summary: Register an outside catalog's Iceberg tables and views in this managed catalog
      description: For admins. It copies no file, and can be repeated.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [from]
              properties:
                from: {type: string, description: The outside catalog.}
                databases:
                  description: By default all.
                  type: array
                  minItems: 1
                  items: {type: string}
                update:
                  type: boolean
                  description: Also take over later commits to tables that were imported before.
                dryRun: {type: boolean}
      responses:
        "200":
          description: What became of each table, also if some failed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [tables]
                properties:
                  tables:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [name, outcome, detail]
                      properties:
                        name: {type: string}
                        outcome:
                          type: string
                          enum: [imported, updated, unchanged, skipped, failed]
                        detail: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}

  /access/explain:
    get:
      operationId: explainAccess
      tags: [access]
      summary: Tell what a user gets of a table or a view, and which policy decided
      description: >-
        Only an admin may ask about another user. Others get only the tables that they see, the
        columns that they may read, and no expression.
      parameters:
        - name: table
          in: query
          required: true
          description: As Spark SQL spells it, such as lakehouse.sales.orders.
          schema: {type: string}
        - {name: user, in: query, description: By default the caller., schema: {type: string}}
      responses:
        "200":
          description: What a statement would get now.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessExplanation"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /access/preview:
    post:
      operationId: previewAccess
      tags: [access]
      summary: Read the first 100 rows that a user would get of a table or a view
      description: For admins. If the user may not read it, the error is the one that they would get.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AccessPreviewRequest"}
      responses:
        "200":
          description: The columns that the user may read, masked and filtered as for them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccessPreview"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}

  /queries:
    get:
      operationId: listQueries
      tags: [queries]
      summary: List one's own queries or, as an admin, everyone's, newest first
      description: A query must pass all the filters given. Send the same ones for each page.
      parameters:
        - {name: user, in: query, description: The name of who ran it., schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/QueryState"}}
        - {name: protocol, in: query, schema: {$ref: "#/components/schemas/Protocol"}}
        - name: text
          in: query
          description: A part of the statement, in any case.
          schema: {type: string, maxLength: 1024}
        - name: exceptClient
          in: query
          description: Leaves out the queries with this `client`.
          schema: {type: string}
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: submitQuery
      tags: [queries]
      summary: Run one statement
      description: A statement that is wrong gives a query that has failed, and no error status.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/QueryRequest"}
      responses:
        "201":
          description: The query, once it has ended or `waitSeconds` have passed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Query"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
  /queries/{id}:
    parameters:
      - $ref: "#/components/parameters/QueryId"
    get:
      operationId: getQuery
      tags: [queries]
      summary: Follow a query
      parameters:
        - name: waitSeconds
          in: query
          schema: {$ref: "#/components/schemas/WaitSeconds"}
      responses:
        "200":
          description: The query, once it has ended or `waitSeconds` have passed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Query"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /queries/{id}/results:
    parameters:
      - $ref: "#/components/parameters/QueryId"
    get:
      operationId: getResults
      tags: [queries]
      summary: Read the rows of one's own query that has succeeded
      parameters:
        - name: pageSize
          in: query
          description: The most rows. A page of large rows has fewer.
          schema: {type: integer, minimum: 1, maximum: 1000000, default: 1000}
        - $ref: "#/components/parameters/PageToken"
        - name: format
          in: query
          description: With `text`, the reply is as with `json`, but each value is a string or null.
          schema: {type: string, enum: [json, text, arrow], default: json}
      responses:
        "200":
          description: A page of rows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Results"}
            application/vnd.apache.arrow.stream:
              schema: {type: string, format: binary}
          headers:
            X-Next-Page-Token:
              description: With Arrow, on every page but the last.
              schema: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /queries/{id}/download:
    parameters:
      - $ref: "#/components/parameters/QueryId"
    get:
      operationId: downloadResults
      tags: [queries]
      summary: Download the whole result of one's own query that has succeeded
      description: >-
        HEAD gives the same status without the work. A failure midway breaks the connection. In CSV,
        text that a spreadsheet would run as a formula has an apostrophe before it.
      parameters:
        - name: format
          in: query
          schema: {type: string, enum: [csv, parquet], default: csv}
      responses:
        "200":
          description: The file.
          content:
            text/csv:
              schema: {type: string}
            application/vnd.apache.parquet:
              schema: {type: string, format: binary}
          headers:
            Content-Disposition:
              description: Names the file after the query's id.
              schema: {type: string}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}
  /queries/{id}/plan:
    parameters:
      - $ref: "#/components/parameters/QueryId"
    get:
      operationId: getPlan
      tags: [queries]
      summary: Read the plan that a query ran, with rows and timings
      responses:
        "200":
          description: The plan.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/QueryPlan"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /queries/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/QueryId"
    post:
      operationId: cancelQuery
      tags: [queries]
      summary: Ask a query to stop
      description: A write that has already committed still succeeds.
      responses:
        "200":
          description: The query, which may take a moment more to end.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Query"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
  /split:
    post:
      operationId: splitScript
      tags: [queries]
      summary: Find the statements of a script
      description: >-
        Leaves out those that are empty or only comments. An unclosed string or comment makes the
        rest one statement.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SplitRequest"}
      responses:
        "200":
          description: Where they are.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Statements"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
  /functions:
    get:
      operationId: listFunctions
      tags: [queries]
      summary: List a dialect's functions, by name
      parameters:
        - {name: dialect, in: query, schema: {$ref: "#/components/schemas/Dialect"}}
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Functions"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
  /complete:
    post:
      operationId: complete
      tags: [queries]
      summary: Complete a partly typed name
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompletionRequest"}
      responses:
        "200":
          description: The names that could be meant.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Completions"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}

  /names/catalogs:
    get:
      operationId: listCatalogNames
      tags: [names]
      summary: List the catalogs that the caller may see
      parameters:
        - $ref: "#/components/parameters/NamePageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them, by name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NameList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
  /names/databases:
    get:
      operationId: listDatabaseNames
      tags: [names]
      summary: List the databases of a catalog, of all levels
      parameters:
        - {name: catalog, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/NamePageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them, by name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NameList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /names/tables:
    get:
      operationId: listTableNames
      tags: [names]
      summary: List the tables and views of a database, without reading their metadata
      parameters:
        - {name: catalog, in: query, required: true, schema: {type: string}}
        - {name: database, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/NamePageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them, by name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TableList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /names/columns:
    get:
      operationId: describeTable
      tags: [names]
      summary: Give the columns of a table or a view that exist for the caller
      parameters:
        - {name: catalog, in: query, required: true, schema: {type: string}}
        - {name: database, in: query, required: true, schema: {type: string}}
        - {name: table, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TableDescription"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /search:
    get:
      operationId: search
      tags: [names]
      summary: Search the names and comments of tables, views and columns
      parameters:
        - name: text
          in: query
          required: true
          description: Words, between spaces or dots. All must occur, in any case.
          schema: {type: string, minLength: 1, maxLength: 256}
        - name: catalog
          in: query
          description: Only these. By default all but `system`.
          schema: {type: array, maxItems: 100, items: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - name: timeLimitSeconds
          in: query
          description: Then the reply has what was found so far.
          schema: {type: integer, minimum: 1, maximum: 60, default: 5}
      responses:
        "200":
          description: The best matches, and what could not be searched.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SearchResults"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}

  /uploads:
    post:
      operationId: upload
      tags: [loading]
      summary: Send one file, to load it
      description: The server keeps it on its disk, for the sender alone, until it is loaded, is deleted or expires.
      parameters:
        - name: name
          in: query
          required: true
          description: For messages. Its extension may tell the format.
          schema: {type: string, minLength: 1, maxLength: 1024}
      requestBody:
        content:
          application/octet-stream: {}
      responses:
        "201":
          description: The file has arrived.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Upload"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        default: {$ref: "#/components/responses/Failure"}
  /uploads/{id}:
    delete:
      operationId: deleteUpload
      tags: [loading]
      summary: Delete one's own upload
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: It is gone.}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /loads:
    post:
      operationId: submitLoad
      tags: [loading]
      summary: Load uploads into a new or existing table, in one commit
      description: >-
        A load is followed and cancelled as a query. Its result is one row, with the columns table,
        created, dryRun, files, rows, columns and notes. Unless it is a dry run, it uses its uploads up.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LoadRequest"}
      responses:
        "201":
          description: The query, once it has ended or `waitSeconds` have passed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Query"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooMany"}
        default: {$ref: "#/components/responses/Failure"}

  /worksheets:
    get:
      operationId: listWorksheets
      tags: [worksheets]
      summary: List the worksheets that the caller may read, without their SQL, oldest first
      parameters:
        - name: domain
          in: query
          description: Only this domain's, and the caller's own that are in none. If empty, only the latter.
          schema: {type: string}
        - $ref: "#/components/parameters/PageSize"
        - $ref: "#/components/parameters/PageToken"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WorksheetList"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createWorksheet
      tags: [worksheets]
      summary: Create a worksheet
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WorksheetInput"}
      responses:
        "201":
          description: The worksheet as stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Worksheet"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /worksheets/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getWorksheet
      tags: [worksheets]
      summary: Read a worksheet
      responses:
        "200":
          description: The worksheet.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Worksheet"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    put:
      operationId: updateWorksheet
      tags: [worksheets]
      summary: Change the fields that are sent, if it still has the `version` given
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WorksheetInput"}
      responses:
        "200":
          description: The worksheet as stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Worksheet"}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deleteWorksheet
      tags: [worksheets]
      summary: Delete one's own worksheet or, as an admin, a shared one
      responses:
        "204": {description: It is gone.}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Denied"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}

  /server:
    get:
      operationId: getServer
      tags: [description]
      summary: Tell this server's version, and where its other protocols listen
      responses:
        "200":
          description: The server.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Server"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        default: {$ref: "#/components/responses/Failure"}
  /openapi.json:
    get:
      operationId: getOpenApi
      tags: [description]
      summary: Read this document
      security: []
      responses:
        "200":
          description: The document.
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "#/components/responses/Failure"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic:
      type: http
      scheme: basic
      description: A user's name, with the password or one of the tokens.
    cookie:
      type: apiKey
      in: cookie
      name: tarn_session
      description: >-
        Set by POST /session, under a name that starts like this. It counts only without an
        Authorization header. Any method but GET and HEAD then needs `X-Tarn-Console: 1`.

  parameters:
    User: {name: user, in: path, required: true, schema: {type: string}}
    Name: {name: name, in: path, required: true, schema: {type: string}}
    QueryId: {name: id, in: path, required: true, schema: {type: string}}
    Kind:
      name: kind
      in: path
      required: true
      description: The server also takes it in any case, and in the plural.
      schema: {$ref: "#/components/schemas/Kind"}
    PageSize:
      name: pageSize
      in: query
      schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
    NamePageSize:
      name: pageSize
      in: query
      schema: {type: integer, minimum: 1, maximum: 10000, default: 100}
    PageToken:
      name: pageToken
      in: query
      description: The `nextPageToken` of the page before.
      schema: {type: string}
    ResourceFormat:
      name: format
      in: query
      description: YAML is what `tarn get` prints.
      schema: {type: string, enum: [json, yaml], default: json}

  responses:
    Invalid:
      description: The request is wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    Unauthenticated:
      description: The credentials are missing, wrong, expired or revoked.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    Denied:
      description: The caller may not do this.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    NotFound:
      description: What the request names does not exist.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    Conflict:
      description: It exists already, is in use, has changed, or is in the wrong state.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    TooMany:
      description: There were too many wrong passwords, or too many queries wait.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}
    Failure:
      description: Any other failure, such as 413 for a large body or 503 in an outage.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/ErrorReply"}

  schemas:
    ErrorCode:
      description: Why something failed. The server lists its codes; later versions may add more.
      type: string
    Error:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: {$ref: "#/components/schemas/ErrorCode"}
        message: {type: string}
        offset: {$ref: "#/components/schemas/Offset"}
    ErrorReply:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error:
          type: object
          additionalProperties: false
          required: [code, message, requestId]
          properties:
            code: {$ref: "#/components/schemas/ErrorCode"}
            message: {type: string}
            offset: {$ref: "#/components/schemas/Offset"}
            requestId: {type: string}
            field:
              description: What is wrong in the document that was sent, such as `allow[0].groups[1]`.
              type: string
    Offset: {type: integer, minimum: 0, description: "Where in the statement, in bytes of UTF-8."}
    Time: {type: string, format: date-time}
    TimeOrNull: {type: [string, "null"], format: date-time}
    NextPageToken: {type: [string, "null"], description: Null on the last page.}

    SignInRequest:
      type: object
      additionalProperties: false
      required: [user, password]
      properties:
        user: {type: string}
        password: {type: string, format: password}
    SignIn:
      type: object
      additionalProperties: false
      required: [token, expires]
      properties:
        token: {type: string}
        expires: {$ref: "#/components/schemas/Time"}
    SessionRequest:
      description: Either `user` and `password`, or `code`.
      type: object
      additionalProperties: false
      properties:
        user: {type: string}
        password: {type: string, format: password}
        code: {type: string, format: password, description: From a sign-in link. It works once.}
    Server:
      type: object
      additionalProperties: false
      required: [version, tls, flightPort, postgresPort]
      properties:
        version: {type: string}
        tls: {type: boolean, description: "Whether the server itself speaks TLS, on all its ports."}
        flightPort: {type: [integer, "null"], description: Null if it is off.}
        postgresPort: {type: [integer, "null"], description: Null if it is off.}
    Me:
      type: object
      additionalProperties: false
      required: [name, groups, admin]
      properties:
        name: {type: string}
        groups: {type: array, items: {type: string}}
        admin: {type: boolean}
    PasswordRequest:
      type: object
      additionalProperties: false
      required: [password]
      properties:
        password: {type: string, format: password}
        currentPassword: {type: string, format: password, description: Needed by all but admins.}
    TokenRequest:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, description: Made up if it is left out.}
        expiresInSeconds:
          description: Without it, the token lasts until it is revoked.
          type: integer
          minimum: 1
          maximum: 3155760000
    Token:
      type: object
      additionalProperties: false
      required: [name, created, expires]
      properties:
        name: {type: string}
        created: {$ref: "#/components/schemas/Time"}
        expires: {$ref: "#/components/schemas/TimeOrNull"}
    IssuedToken:
      type: object
      additionalProperties: false
      required: [name, token, created, expires]
      properties:
        name: {type: string}
        token: {type: string}
        created: {$ref: "#/components/schemas/Time"}
        expires: {$ref: "#/components/schemas/TimeOrNull"}
    TokenList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Token"}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}

    Kind:
      description: The server lists its kinds.
      type: string
    Resource:
      description: A resource as it is shown. The server adds a schema for each kind.
      type: object
    ResourceInput:
      description: >-
        A resource as it is sent; what was shown can be sent back. The server adds a schema for each
        kind. Creating needs `name`, and replacing needs the `version` that was read.
      type: object
    StoredSecret:
      type: object
      additionalProperties: false
      required: [stored]
      properties:
        stored:
          description: Stands for a secret. Sent back, true keeps it, and false removes a password.
          type: boolean
    ResourceList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Resource"}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    ApplyRequest:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, description: YAML or JSON documents.}
        origin: {type: string, description: What errors call the text.}
        dryRun: {type: boolean, default: false}
        references:
          type: object
          additionalProperties: false
          properties:
            env: {$ref: "#/components/schemas/ReferenceValues"}
            file: {$ref: "#/components/schemas/ReferenceValues"}
    ReferenceValues:
      description: "What `{env: NAME}` or `{file: PATH}` stands for. The server never reads its own."
      type: object
      additionalProperties: {type: string}
    Change:
      type: object
      additionalProperties: false
      required: [kind, name, change, difference]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        name: {type: string}
        change: {type: string, enum: [created, updated, unchanged, deleted]}
        difference: {type: string, description: Lines that start with - or +.}
    Changes:
      type: object
      additionalProperties: false
      required: [changes]
      properties:
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
    ConnectionCheck:
      type: object
      additionalProperties: false
      required: [name, outcome, detail]
      properties:
        name: {type: string, enum: [Connect, Table, List, Write, Read, Delete]}
        outcome: {type: string, enum: [passed, failed, skipped]}
        detail: {type: string, description: Empty if it passed.}
    ConnectionReport:
      type: object
      additionalProperties: false
      required: [passed, checks, warnings]
      properties:
        passed: {type: boolean}
        checks: {type: array, items: {$ref: "#/components/schemas/ConnectionCheck"}}
        warnings: {type: array, items: {type: string}}

    AccessExplanation:
      type: object
      additionalProperties: false
      required: [user, admin, catalog, database, table, kind, domains, visible, permissions,
                 columns, rowFilters, outsideEngines, warnings]
      properties:
        user: {type: string}
        admin: {type: boolean}
        catalog: {type: string}
        database: {type: string}
        table: {type: string}
        kind: {type: string, enum: [table, view]}
        domains:
          description: Those through which the user sees the catalog.
          type: array
          items: {type: string}
        visible: {type: boolean, description: "If not, it does not exist for the user."}
        permissions: {$ref: "#/components/schemas/Decisions"}
        columns: {type: array, items: {$ref: "#/components/schemas/ColumnAccess"}}
        rowFilters: {type: array, items: {$ref: "#/components/schemas/Restriction"}}
        outsideEngines:
          description: Whether the Iceberg REST catalog lets the user load it.
          type: object
          additionalProperties: false
          required: [allowed, reason]
          properties:
            allowed: {type: boolean}
            reason: {type: [string, "null"]}
        warnings:
          description: The user's policies that do less than they seem to. Only admins get any.
          type: array
          items: {type: string}
    AccessPreviewRequest:
      type: object
      additionalProperties: false
      required: [user, table]
      properties:
        user: {type: string}
        table: {type: string, description: "As Spark SQL spells it, such as lakehouse.sales.orders."}
    AccessPreview:
      type: object
      additionalProperties: false
      required: [columns, rows]
      properties:
        columns: {type: array, items: {$ref: "#/components/schemas/Column"}}
        rows: {type: array, items: {type: array, items: {type: [string, "null"]}}}
    ColumnAccess:
      type: object
      additionalProperties: false
      required: [name, permissions, mask]
      properties:
        name: {type: string}
        permissions: {$ref: "#/components/schemas/Decisions"}
        mask: {oneOf: [{$ref: "#/components/schemas/Restriction"}, {type: "null"}]}
    Decisions:
      description: By permission. A column has only the first three.
      type: object
      propertyNames: {enum: [select, insert, update, delete, create, alter, drop]}
      additionalProperties: {$ref: "#/components/schemas/Decision"}
    Decision:
      type: object
      additionalProperties: false
      required: [allowed, policy, reason, throughFormerName]
      properties:
        allowed: {type: boolean}
        policy: {type: [string, "null"]}
        reason: {type: string}
        throughFormerName: {$ref: "#/components/schemas/ThroughFormerName"}
    Restriction:
      description: A mask or a row filter.
      type: object
      additionalProperties: false
      required: [policy, expression, throughFormerName, problem]
      properties:
        type: {type: string, description: Of a mask. With none the user is exempt.}
        policy: {type: string}
        expression: {type: [string, "null"], description: Shown to admins only.}
        throughFormerName: {$ref: "#/components/schemas/ThroughFormerName"}
        problem: {type: [string, "null"], description: "Why it no longer binds, if it does not."}
    ThroughFormerName:
      description: Whether the policy applies only by a name that the table or column once had.
      type: boolean

    Dialect: {type: string, enum: [spark, trino, postgres]}
    WaitSeconds:
      description: How long to hold the reply back while the query has not ended.
      type: number
      minimum: 0
      maximum: 60
    Session:
      type: object
      additionalProperties: false
      properties:
        catalog: {type: string}
        database: {type: string}
        timeZone: {type: string}
        state: {type: string, description: Opaque. It carries settings and temporary views.}
    Client:
      description: A label for the history, such as the program's name. Cut after 128 bytes.
      type: string
    Protocol: {type: string, enum: [api, trino, flight, postgres]}
    QueryState: {type: string, enum: [queued, running, succeeded, failed, cancelled]}
    QueryRequest:
      type: object
      additionalProperties: false
      required: [sql]
      properties:
        sql: {type: string}
        dialect: {$ref: "#/components/schemas/Dialect"}
        session: {$ref: "#/components/schemas/Session"}
        parameters:
          description: An array for the statement's `?`, or an object for its `:name`.
          oneOf:
            - {type: array, maxItems: 65535, items: {$ref: "#/components/schemas/Parameter"}}
            - type: object
              maxProperties: 65535
              additionalProperties: {$ref: "#/components/schemas/Parameter"}
        timeLimitSeconds: {type: integer, minimum: 1, maximum: 2147483647}
        waitSeconds: {$ref: "#/components/schemas/WaitSeconds"}
        client: {$ref: "#/components/schemas/Client"}
    Parameter:
      description: A value, or one that is cast to a type as the query's dialect spells it.
      oneOf:
        - {type: [string, number, boolean, "null"]}
        - type: object
          additionalProperties: false
          required: [type]
          properties:
            type: {type: string}
            value: {type: [string, number, boolean, "null"]}
    Column:
      type: object
      additionalProperties: false
      required: [name, type]
      properties:
        name: {type: string}
        type: {type: string, description: As the query's dialect spells it.}
    Query:
      type: object
      additionalProperties: false
      required: [id, user, sql, dialect, protocol, client, state, progress, submitted, started,
        finished, columns, rowCount, affectedRows, scanned, error, session]
      properties:
        id: {type: string}
        user: {type: string}
        sql: {type: string, description: Cut after 64 KiB.}
        dialect: {$ref: "#/components/schemas/Dialect"}
        protocol:
          description: Null if an older version ran it.
          oneOf: [{$ref: "#/components/schemas/Protocol"}, {type: "null"}]
        client: {type: [string, "null"]}
        state: {$ref: "#/components/schemas/QueryState"}
        progress: {type: number, minimum: 0, maximum: 1}
        submitted: {$ref: "#/components/schemas/Time"}
        started: {$ref: "#/components/schemas/TimeOrNull", description: When it left the queue.}
        finished: {$ref: "#/components/schemas/TimeOrNull"}
        columns:
          description: Empty until it has succeeded, and for a statement without a result.
          type: array
          items: {$ref: "#/components/schemas/Column"}
        rowCount: {type: [integer, "null"], minimum: 0}
        affectedRows: {type: [integer, "null"], minimum: 0, description: Set for a write.}
        scanned:
          description: Null if it read no table, or if a policy withholds it from the caller.
          oneOf: [{$ref: "#/components/schemas/Scanned"}, {type: "null"}]
        error:
          description: Set if it has failed or was cancelled.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
        session:
          description: What to send with the next statement. If it is null, keep the one before.
          oneOf: [{$ref: "#/components/schemas/Session"}, {type: "null"}]
    Scanned:
      description: The data files that its scans had to read, and those that they could skip.
      type: object
      additionalProperties: false
      required: [filesRead, filesSkipped, bytesRead, bytesSkipped]
      properties:
        filesRead: {type: integer, minimum: 0}
        filesSkipped: {type: integer, minimum: 0}
        bytesRead: {type: integer, minimum: 0}
        bytesSkipped: {type: integer, minimum: 0}
    QueryPlan:
      type: object
      additionalProperties: false
      required: [plan]
      properties:
        plan:
          description: Null until the query has ended, if it ran none, or if a policy withholds it.
          oneOf: [{$ref: "#/components/schemas/PlanNode"}, {type: "null"}]
    PlanNode:
      type: object
      additionalProperties: false
      required: [name, detail, rows, seconds, children]
      properties:
        name: {type: string, description: Such as Scan or Hash join.}
        detail: {type: [string, "null"], description: "Such as a scan's table, or a join's kind."}
        rows: {type: [integer, "null"], minimum: 0, description: How many it gave.}
        seconds:
          type: [number, "null"]
          minimum: 0
          description: Summed over all threads, without its children.
        children: {type: array, items: {$ref: "#/components/schemas/PlanNode"}}
    QueryList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Query"}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    Results:
      type: object
      additionalProperties: false
      required: [columns, rows, nextPageToken]
      properties:
        columns: {type: array, items: {$ref: "#/components/schemas/Column"}}
        rows:
          description: >-
            Values as `tarn sql --format json` spells them. A bigint may exceed what a double holds.
            With `format=text`, strings and nulls.
          type: array
          items: {type: array, items: {}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    NameList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name]
            properties:
              name: {type: string}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    TableKind:
      type: string
      enum: [table, view, files, system]
      description: An Iceberg table, a view, a Hive-style table over plain files, or a built-in table.
    TableList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, kind]
            properties:
              name: {type: string}
              kind: {$ref: "#/components/schemas/TableKind"}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    TableDescription:
      type: object
      additionalProperties: false
      required: [catalog, database, table, kind, comment, permissions, columns]
      properties:
        catalog: {type: string}
        database: {type: string}
        table: {type: string}
        kind: {$ref: "#/components/schemas/TableKind"}
        comment: {type: [string, "null"]}
        permissions:
          type: array
          description: What policies give the caller. Masks and row filters may still rule a statement out.
          items: {type: string, enum: [select, insert, update, delete, create, alter, drop]}
        columns:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, type, nullable, comment]
            properties:
              name: {type: string}
              type: {type: string, description: As Spark SQL spells it.}
              nullable: {type: boolean}
              comment: {type: [string, "null"]}
    SearchResults:
      type: object
      additionalProperties: false
      required: [hits, hitCount, tableCount, tablesRead, cutShort, problems, problemCount]
      properties:
        hits: {type: array, items: {$ref: "#/components/schemas/SearchHit"}, description: The best first.}
        hitCount: {type: integer, minimum: 0, description: With those beyond `limit`.}
        tableCount: {type: integer, minimum: 0, description: The tables and views whose names were searched.}
        tablesRead: {type: integer, minimum: 0, description: Those whose comments and columns were too.}
        cutShort: {type: boolean, description: Whether it ended before it had tried everything.}
        problems:
          type: array
          maxItems: 100
          description: Catalogs, and then tables, that could not be searched in full.
          items:
            type: object
            additionalProperties: false
            required: [catalog, database, table, error]
            properties:
              catalog: {type: string}
              database: {type: [string, "null"]}
              table: {type: [string, "null"]}
              error: {$ref: "#/components/schemas/Error"}
        problemCount: {type: integer, minimum: 0}
    SearchHit:
      type: object
      additionalProperties: false
      required: [catalog, database, table, kind, column, type, comment]
      properties:
        catalog: {type: string}
        database: {type: string}
        table: {type: string}
        kind: {$ref: "#/components/schemas/TableKind"}
        column: {type: [string, "null"], description: Null if the table itself matches.}
        type: {type: [string, "null"], description: The column's.}
        comment: {type: [string, "null"]}
    Upload:
      type: object
      additionalProperties: false
      required: [id, name, size]
      properties:
        id: {type: string}
        name: {type: string}
        size: {type: integer, description: In bytes.}
    LoadRequest:
      type: object
      additionalProperties: false
      required: [table, uploads]
      properties:
        table: {type: string, description: As in SQL. It is created if it does not exist.}
        uploads: {type: array, minItems: 1, items: {type: string}, description: Their ids.}
        options:
          type: object
          additionalProperties: {type: string}
          description: How to read the files, such as `format` or `delimiter`.
        dryRun: {type: boolean, default: false, description: "Reads and checks every row, and stores nothing."}
        dialect: {$ref: "#/components/schemas/Dialect"}
        session: {$ref: "#/components/schemas/Session"}
        timeLimitSeconds: {type: integer, minimum: 1, maximum: 2147483647}
        waitSeconds: {$ref: "#/components/schemas/WaitSeconds"}
        client: {$ref: "#/components/schemas/Client"}
    SplitRequest:
      type: object
      additionalProperties: false
      required: [sql]
      properties:
        sql: {type: string}
        dialect: {$ref: "#/components/schemas/Dialect"}
    Statements:
      type: object
      additionalProperties: false
      required: [statements]
      properties:
        statements:
          type: array
          items:
            description: In bytes of UTF-8, without the semicolon and the blanks around it.
            type: object
            additionalProperties: false
            required: [start, end]
            properties:
              start: {type: integer, minimum: 0}
              end: {type: integer, minimum: 0, description: Just after its last byte.}
    Functions:
      type: object
      additionalProperties: false
      required: [functions]
      properties:
        functions:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, kind, topic]
            properties:
              name: {type: string}
              kind: {type: string, enum: [scalar, aggregate, window, generator]}
              topic: {type: string, description: Such as Strings.}
    WorksheetSummary:
      type: object
      additionalProperties: false
      required: [id, name, folder, domain, owner, shared, dialect, version, updated, updatedBy]
      properties:
        id: {type: string}
        name: {type: string}
        folder: {type: string, description: "Like reports/daily, or empty for the top."}
        domain: {type: [string, "null"]}
        owner: {type: [string, "null"], description: Null once the owner of a shared one is deleted.}
        shared: {type: boolean}
        dialect: {$ref: "#/components/schemas/Dialect"}
        version: {type: integer, minimum: 1}
        updated: {$ref: "#/components/schemas/Time"}
        updatedBy: {type: string}
    Worksheet:
      type: object
      additionalProperties: false
      required: [id, name, folder, domain, owner, shared, dialect, version, updated, updatedBy,
                 sql, catalog, database, view]
      properties:
        id: {type: string}
        name: {type: string}
        folder: {type: string, description: "Like reports/daily, or empty for the top."}
        domain: {type: [string, "null"]}
        owner: {type: [string, "null"], description: Null once the owner of a shared one is deleted.}
        shared: {type: boolean}
        dialect: {$ref: "#/components/schemas/Dialect"}
        version: {type: integer, minimum: 1}
        updated: {$ref: "#/components/schemas/Time"}
        updatedBy: {type: string}
        sql: {type: string}
        catalog: {type: string, description: Empty if none is chosen.}
        database: {type: string, description: Empty if none is chosen.}
        view: {type: string, description: "Opaque: the page's own settings."}
    WorksheetInput:
      description: >-
        Creating needs `name`, and changing needs the `version` that was read. What is left out stays
        as it is. What was shown can be sent back.
      type: object
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1, maxLength: 255}
        folder: {type: string, maxLength: 1024}
        domain: {type: [string, "null"], description: "Empty for none. Null leaves it as it is."}
        shared: {type: boolean, description: Needs a domain.}
        sql: {type: string, description: At most 512 KiB.}
        dialect: {$ref: "#/components/schemas/Dialect"}
        catalog: {type: string, maxLength: 255}
        database: {type: string, maxLength: 1024}
        view: {type: string, description: At most 16 KiB.}
        version: {type: integer, minimum: 1}
        id: {type: string, description: Ignored.}
        owner: {type: [string, "null"], description: Ignored.}
        updated: {type: string, description: Ignored.}
        updatedBy: {type: string, description: Ignored.}
    WorksheetList:
      type: object
      additionalProperties: false
      required: [items, nextPageToken]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/WorksheetSummary"}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
    CompletionRequest:
      type: object
      additionalProperties: false
      required: [sql, prefix]
      properties:
        sql: {type: string, description: The statement so far. Its tables give the columns.}
        prefix: {type: string}
        dialect: {$ref: "#/components/schemas/Dialect"}
        session: {$ref: "#/components/schemas/Session"}
    Completions:
      type: object
      additionalProperties: false
      required: [names]
      properties:
        names: {type: array, items: {type: string}}
