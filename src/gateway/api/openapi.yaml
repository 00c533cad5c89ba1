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
tags:
  - name: identities
  - name: resources
  - name: access
  - name: queries
  - name: loading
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

  /queries:
    get:
      operationId: listQueries
      tags: [queries]
      summary: List one's own queries or, as an admin, everyone's, newest first
      parameters:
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
          schema: {type: string, enum: [json, arrow], default: json}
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
      required: [id, user, sql, dialect, state, progress, submitted, finished,
        columns, rowCount, affectedRows, error, session]
      properties:
        id: {type: string}
        user: {type: string}
        sql: {type: string, description: Cut after 64 KiB.}
        dialect: {$ref: "#/components/schemas/Dialect"}
        state: {type: string, enum: [queued, running, succeeded, failed, cancelled]}
        progress: {type: number, minimum: 0, maximum: 1}
        submitted: {$ref: "#/components/schemas/Time"}
        finished: {$ref: "#/components/schemas/TimeOrNull"}
        columns:
          description: Empty until it has succeeded, and for a statement without a result.
          type: array
          items: {$ref: "#/components/schemas/Column"}
        rowCount: {type: [integer, "null"], minimum: 0}
        affectedRows: {type: [integer, "null"], minimum: 0, description: Set for a write.}
        error:
          description: Set if it has failed or was cancelled.
          oneOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
        session:
          description: What to send with the next statement. If it is null, keep the one before.
          oneOf: [{$ref: "#/components/schemas/Session"}, {type: "null"}]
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
          type: array
          items: {type: array, items: {}}
        nextPageToken: {$ref: "#/components/schemas/NextPageToken"}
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
