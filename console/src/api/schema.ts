// Made from the server's OpenAPI document by `./dev docs`. Do not edit.

export interface paths {
    "/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trade a name and a password for a token that expires */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the token from signing in that this request bears */
        post: operations["signOut"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign a browser in, with a password or the code of a sign-in link
         * @description It needs the header `X-Tarn-Console: 1`, and sets the cookie.
         */
        post: operations["startSession"];
        /**
         * End the cookie's sign-in, if it still lasts, and clear the cookie
         * @description It needs the header `X-Tarn-Console: 1`.
         */
        delete: operations["endSession"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell who the caller is */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user}/password": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
            };
            cookie?: never;
        };
        get?: never;
        /** Set one's own password or, as an admin, anyone's */
        put: operations["setPassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
            };
            cookie?: never;
        };
        /** List a user's tokens, without their secrets */
        get: operations["listTokens"];
        put?: never;
        /** Make a token */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user}/tokens/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End a token at once */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
            };
            cookie?: never;
        };
        /** List the resources of a kind, by name */
        get: operations["listResources"];
        put?: never;
        /** Create a resource */
        post: operations["createResource"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/{kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        /** Read a resource */
        get: operations["getResource"];
        /** Replace a resource, if it still has the `version` given */
        put: operations["updateResource"];
        post?: never;
        /** Delete a resource that nothing uses */
        delete: operations["deleteResource"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create or replace all the resources in a text, or none */
        post: operations["apply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/catalogs/{name}/test": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check that a catalog and its storage can be reached */
        post: operations["testCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/catalog-tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check a catalog as it would be saved, and store nothing
         * @description For admins. `{stored: true}` is the secret of the stored catalog of that name.
         */
        post: operations["testCatalogDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/bucket-tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check a bucket as it would be saved, and store nothing
         * @description For admins. `{stored: true}` is the secret of the stored bucket of that name.
         */
        post: operations["testBucketDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/catalogs/{name}/import": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Register an outside catalog's Iceberg tables and views in this managed catalog
         * @description For admins. It copies no file, and can be repeated.
         */
        post: operations["importCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/access/explain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Tell what a user gets of a table or a view, and which policy decided
         * @description Only an admin may ask about another user. Others get only the tables that they see, the columns that they may read, and no expression.
         */
        get: operations["explainAccess"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/access/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read the first 100 rows that a user would get of a table or a view
         * @description For admins. If the user may not read it, the error is the one that they would get.
         */
        post: operations["previewAccess"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List one's own queries or, as an admin, everyone's, newest first
         * @description A query must pass all the filters given. Send the same ones for each page.
         */
        get: operations["listQueries"];
        put?: never;
        /**
         * Run one statement
         * @description A statement that is wrong gives a query that has failed, and no error status.
         */
        post: operations["submitQuery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        /** Follow a query */
        get: operations["getQuery"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries/{id}/results": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        /** Read the rows of one's own query that has succeeded */
        get: operations["getResults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries/{id}/download": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        /**
         * Download the whole result of one's own query that has succeeded
         * @description HEAD gives the same status without the work. A failure midway breaks the connection. In CSV, text that a spreadsheet would run as a formula has an apostrophe before it.
         */
        get: operations["downloadResults"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries/{id}/plan": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        /** Read the plan that a query ran, with rows and timings */
        get: operations["getPlan"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/queries/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask a query to stop
         * @description A write that has already committed still succeeds.
         */
        post: operations["cancelQuery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/split": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find the statements of a script
         * @description Leaves out those that are empty or only comments. An unclosed string or comment makes the rest one statement.
         */
        post: operations["splitScript"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/functions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a dialect's functions, by name */
        get: operations["listFunctions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/complete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Complete a partly typed name */
        post: operations["complete"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/names/catalogs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the catalogs that the caller may see */
        get: operations["listCatalogNames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/names/databases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the databases of a catalog, of all levels */
        get: operations["listDatabaseNames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/names/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the tables and views of a database, without reading their metadata */
        get: operations["listTableNames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/names/columns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Give the columns of a table or a view that exist for the caller */
        get: operations["describeTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search the names and comments of tables, views and columns */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send one file, to load it
         * @description The server keeps it on its disk, for the sender alone, until it is loaded, is deleted or expires.
         */
        post: operations["upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/uploads/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete one's own upload */
        delete: operations["deleteUpload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/loads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Load uploads into a new or existing table, in one commit
         * @description A load is followed and cancelled as a query. Its result is one row, with the columns table, created, dryRun, files, rows, columns and notes. Unless it is a dry run, it uses its uploads up.
         */
        post: operations["submitLoad"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/worksheets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the worksheets that the caller may read, without their SQL, oldest first */
        get: operations["listWorksheets"];
        put?: never;
        /** Create a worksheet */
        post: operations["createWorksheet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/worksheets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        /** Read a worksheet */
        get: operations["getWorksheet"];
        /** Change the fields that are sent, if it still has the `version` given */
        put: operations["updateWorksheet"];
        post?: never;
        /** Delete one's own worksheet or, as an admin, a shared one */
        delete: operations["deleteWorksheet"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell this server's version, and where its other protocols listen */
        get: operations["getServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this document */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * @description Why something failed. The server lists its codes; later versions may add more.
         * @enum {string}
         */
        ErrorCode: "SYNTAX_ERROR" | "INVALID_ARGUMENT" | "NOT_SUPPORTED" | "TYPE_MISMATCH" | "INVALID_GROUPING" | "AMBIGUOUS_NAME" | "CATALOG_NOT_FOUND" | "DATABASE_NOT_FOUND" | "TABLE_NOT_FOUND" | "COLUMN_NOT_FOUND" | "FUNCTION_NOT_FOUND" | "RESOURCE_NOT_FOUND" | "QUERY_NOT_FOUND" | "ALREADY_EXISTS" | "IN_USE" | "UNAUTHENTICATED" | "PERMISSION_DENIED" | "INVALID_CAST" | "OVERFLOW" | "DIVISION_BY_ZERO" | "NULL_IN_REQUIRED_COLUMN" | "TOO_MANY_ROWS" | "LIMIT_EXCEEDED" | "OUT_OF_MEMORY" | "DISK_FULL" | "TOO_MANY_REQUESTS" | "TIME_LIMIT" | "CANCELLED" | "CONFLICT" | "FILE_NOT_FOUND" | "CORRUPT_FILE" | "STORAGE_DENIED" | "STORAGE_FAILURE" | "METASTORE_FAILURE" | "WRONG_SECRET_KEY" | "COMMIT_UNKNOWN" | "SERVER_UNAVAILABLE" | "CATALOG_UNAVAILABLE" | "INTERNAL";
        Error: {
            code: components["schemas"]["ErrorCode"];
            message: string;
            offset?: components["schemas"]["Offset"];
        };
        ErrorReply: {
            error: {
                code: components["schemas"]["ErrorCode"];
                message: string;
                offset?: components["schemas"]["Offset"];
                requestId: string;
                /** @description What is wrong in the document that was sent, such as `allow[0].groups[1]`. */
                field?: string;
            };
        };
        /** @description Where in the statement, in bytes of UTF-8. */
        Offset: number;
        /** Format: date-time */
        Time: string;
        /** Format: date-time */
        TimeOrNull: string | null;
        /** @description Null on the last page. */
        NextPageToken: string | null;
        SignInRequest: {
            user: string;
            /** Format: password */
            password: string;
        };
        SignIn: {
            token: string;
            expires: components["schemas"]["Time"];
        };
        /** @description Either `user` and `password`, or `code`. */
        SessionRequest: {
            user?: string;
            /** Format: password */
            password?: string;
            /**
             * Format: password
             * @description From a sign-in link. It works once.
             */
            code?: string;
        };
        Server: {
            version: string;
            /** @description Whether the server itself speaks TLS, on all its ports. */
            tls: boolean;
            /** @description Null if it is off. */
            flightPort: number | null;
            /** @description Null if it is off. */
            postgresPort: number | null;
        };
        Me: {
            name: string;
            groups: string[];
            admin: boolean;
        };
        PasswordRequest: {
            /** Format: password */
            password: string;
            /**
             * Format: password
             * @description Needed by all but admins.
             */
            currentPassword?: string;
        };
        TokenRequest: {
            /** @description Made up if it is left out. */
            name?: string;
            /** @description Without it, the token lasts until it is revoked. */
            expiresInSeconds?: number;
        };
        Token: {
            name: string;
            created: components["schemas"]["Time"];
            expires: components["schemas"]["TimeOrNull"];
        };
        IssuedToken: {
            name: string;
            token: string;
            created: components["schemas"]["Time"];
            expires: components["schemas"]["TimeOrNull"];
        };
        TokenList: {
            items: components["schemas"]["Token"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /**
         * @description The server lists its kinds.
         * @enum {string}
         */
        Kind: "Catalog" | "Group" | "User" | "Domain" | "AccessPolicy" | "MaskingPolicy" | "RowFilterPolicy" | "Bucket";
        /** @description A resource as it is shown. The server adds a schema for each kind. */
        Resource: components["schemas"]["Catalog"] | components["schemas"]["Group"] | components["schemas"]["User"] | components["schemas"]["Domain"] | components["schemas"]["AccessPolicy"] | components["schemas"]["MaskingPolicy"] | components["schemas"]["RowFilterPolicy"] | components["schemas"]["Bucket"];
        /** @description A resource as it is sent; what was shown can be sent back. The server adds a schema for each kind. Creating needs `name`, and replacing needs the `version` that was read. */
        ResourceInput: components["schemas"]["CatalogInput"] | components["schemas"]["GroupInput"] | components["schemas"]["UserInput"] | components["schemas"]["DomainInput"] | components["schemas"]["AccessPolicyInput"] | components["schemas"]["MaskingPolicyInput"] | components["schemas"]["RowFilterPolicyInput"] | components["schemas"]["BucketInput"];
        StoredSecret: {
            /** @description Stands for a secret. Sent back, true keeps it, and false removes a password. */
            stored: boolean;
        };
        ResourceList: {
            items: components["schemas"]["Resource"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ApplyRequest: {
            /** @description YAML or JSON documents. */
            text: string;
            /** @description What errors call the text. */
            origin?: string;
            /** @default false */
            dryRun?: boolean;
            references?: {
                env?: components["schemas"]["ReferenceValues"];
                file?: components["schemas"]["ReferenceValues"];
            };
        };
        /** @description What `{env: NAME}` or `{file: PATH}` stands for. The server never reads its own. */
        ReferenceValues: {
            [key: string]: string;
        };
        Change: {
            kind: components["schemas"]["Kind"];
            name: string;
            /** @enum {string} */
            change: "created" | "updated" | "unchanged" | "deleted";
            /** @description Lines that start with - or +. */
            difference: string;
        };
        Changes: {
            changes: components["schemas"]["Change"][];
        };
        ConnectionCheck: {
            /** @enum {string} */
            name: "Connect" | "Table" | "List" | "Write" | "Read" | "Delete";
            /** @enum {string} */
            outcome: "passed" | "failed" | "skipped";
            /** @description Empty if it passed. */
            detail: string;
        };
        ConnectionReport: {
            passed: boolean;
            checks: components["schemas"]["ConnectionCheck"][];
            warnings: string[];
        };
        AccessExplanation: {
            user: string;
            admin: boolean;
            catalog: string;
            database: string;
            table: string;
            /** @enum {string} */
            kind: "table" | "view";
            /** @description Those through which the user sees the catalog. */
            domains: string[];
            /** @description If not, it does not exist for the user. */
            visible: boolean;
            permissions: components["schemas"]["Decisions"];
            columns: components["schemas"]["ColumnAccess"][];
            rowFilters: components["schemas"]["Restriction"][];
            /** @description Whether the Iceberg REST catalog lets the user load it. */
            outsideEngines: {
                allowed: boolean;
                reason: string | null;
            };
            /** @description The user's policies that do less than they seem to. Only admins get any. */
            warnings: string[];
        };
        AccessPreviewRequest: {
            user: string;
            /** @description As Spark SQL spells it, such as lakehouse.sales.orders. */
            table: string;
        };
        AccessPreview: {
            columns: components["schemas"]["Column"][];
            rows: (string | null)[][];
        };
        ColumnAccess: {
            name: string;
            permissions: components["schemas"]["Decisions"];
            mask: components["schemas"]["Restriction"] | null;
        };
        /** @description By permission. A column has only the first three. */
        Decisions: {
            [key: string]: components["schemas"]["Decision"];
        };
        Decision: {
            allowed: boolean;
            policy: string | null;
            reason: string;
            throughFormerName: components["schemas"]["ThroughFormerName"];
        };
        /** @description A mask or a row filter. */
        Restriction: {
            /** @description Of a mask. With none the user is exempt. */
            type?: string;
            policy: string;
            /** @description Shown to admins only. */
            expression: string | null;
            throughFormerName: components["schemas"]["ThroughFormerName"];
            /** @description Why it no longer binds, if it does not. */
            problem: string | null;
        };
        /** @description Whether the policy applies only by a name that the table or column once had. */
        ThroughFormerName: boolean;
        /** @enum {string} */
        Dialect: "spark" | "trino" | "postgres";
        /** @description How long to hold the reply back while the query has not ended. */
        WaitSeconds: number;
        Session: {
            catalog?: string;
            database?: string;
            timeZone?: string;
            /** @description Opaque. It carries settings and temporary views. */
            state?: string;
        };
        /** @description A label for the history, such as the program's name. Cut after 128 bytes. */
        Client: string;
        /** @enum {string} */
        Protocol: "api" | "trino" | "flight" | "postgres";
        /** @enum {string} */
        QueryState: "queued" | "running" | "succeeded" | "failed" | "cancelled";
        QueryRequest: {
            sql: string;
            dialect?: components["schemas"]["Dialect"];
            session?: components["schemas"]["Session"];
            /** @description An array for the statement's `?`, or an object for its `:name`. */
            parameters?: components["schemas"]["Parameter"][] | {
                [key: string]: components["schemas"]["Parameter"];
            };
            timeLimitSeconds?: number;
            waitSeconds?: components["schemas"]["WaitSeconds"];
            client?: components["schemas"]["Client"];
        };
        /** @description A value, or one that is cast to a type as the query's dialect spells it. */
        Parameter: (string | number | boolean | null) | {
            type: string;
            value?: string | number | boolean | null;
        };
        Column: {
            name: string;
            /** @description As the query's dialect spells it. */
            type: string;
        };
        Query: {
            id: string;
            user: string;
            /** @description Cut after 64 KiB. */
            sql: string;
            dialect: components["schemas"]["Dialect"];
            /** @description Null if an older version ran it. */
            protocol: components["schemas"]["Protocol"] | null;
            client: string | null;
            state: components["schemas"]["QueryState"];
            progress: number;
            submitted: components["schemas"]["Time"];
            /** @description When it left the queue. */
            started: components["schemas"]["TimeOrNull"];
            finished: components["schemas"]["TimeOrNull"];
            /** @description Empty until it has succeeded, and for a statement without a result. */
            columns: components["schemas"]["Column"][];
            rowCount: number | null;
            /** @description Set for a write. */
            affectedRows: number | null;
            /** @description Null if it read no table, or if a policy withholds it from the caller. */
            scanned: components["schemas"]["Scanned"] | null;
            /** @description Set if it has failed or was cancelled. */
            error: components["schemas"]["Error"] | null;
            /** @description What to send with the next statement. If it is null, keep the one before. */
            session: components["schemas"]["Session"] | null;
        };
        /** @description The data files that its scans had to read, and those that they could skip. */
        Scanned: {
            filesRead: number;
            filesSkipped: number;
            bytesRead: number;
            bytesSkipped: number;
        };
        QueryPlan: {
            /** @description Null until the query has ended, if it ran none, or if a policy withholds it. */
            plan: components["schemas"]["PlanNode"] | null;
        };
        PlanNode: {
            /** @description Such as Scan or Hash join. */
            name: string;
            /** @description Such as a scan's table, or a join's kind. */
            detail: string | null;
            /** @description How many it gave. */
            rows: number | null;
            /** @description Summed over all threads, without its children. */
            seconds: number | null;
            children: components["schemas"]["PlanNode"][];
        };
        QueryList: {
            items: components["schemas"]["Query"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        Results: {
            columns: components["schemas"]["Column"][];
            /** @description Values as `tarn sql --format json` spells them. A bigint may exceed what a double holds. With `format=text`, strings and nulls. */
            rows: unknown[][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        NameList: {
            items: {
                name: string;
            }[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /**
         * @description An Iceberg table, a view, a Hive-style table over plain files, or a built-in table.
         * @enum {string}
         */
        TableKind: "table" | "view" | "files" | "system";
        TableList: {
            items: {
                name: string;
                kind: components["schemas"]["TableKind"];
            }[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        TableDescription: {
            catalog: string;
            database: string;
            table: string;
            kind: components["schemas"]["TableKind"];
            comment: string | null;
            /** @description What policies give the caller. Masks and row filters may still rule a statement out. */
            permissions: ("select" | "insert" | "update" | "delete" | "create" | "alter" | "drop")[];
            columns: {
                name: string;
                /** @description As Spark SQL spells it. */
                type: string;
                nullable: boolean;
                comment: string | null;
            }[];
        };
        SearchResults: {
            /** @description The best first. */
            hits: components["schemas"]["SearchHit"][];
            /** @description With those beyond `limit`. */
            hitCount: number;
            /** @description The tables and views whose names were searched. */
            tableCount: number;
            /** @description Those whose comments and columns were too. */
            tablesRead: number;
            /** @description Whether it ended before it had tried everything. */
            cutShort: boolean;
            /** @description Catalogs, and then tables, that could not be searched in full. */
            problems: {
                catalog: string;
                database: string | null;
                table: string | null;
                error: components["schemas"]["Error"];
            }[];
            problemCount: number;
        };
        SearchHit: {
            catalog: string;
            database: string;
            table: string;
            kind: components["schemas"]["TableKind"];
            /** @description Null if the table itself matches. */
            column: string | null;
            /** @description The column's. */
            type: string | null;
            comment: string | null;
        };
        Upload: {
            id: string;
            name: string;
            /** @description In bytes. */
            size: number;
        };
        LoadRequest: {
            /** @description As in SQL. It is created if it does not exist. */
            table: string;
            /** @description Their ids. */
            uploads: string[];
            /** @description How to read the files, such as `format` or `delimiter`. */
            options?: {
                [key: string]: string;
            };
            /**
             * @description Reads and checks every row, and stores nothing.
             * @default false
             */
            dryRun?: boolean;
            dialect?: components["schemas"]["Dialect"];
            session?: components["schemas"]["Session"];
            timeLimitSeconds?: number;
            waitSeconds?: components["schemas"]["WaitSeconds"];
            client?: components["schemas"]["Client"];
        };
        SplitRequest: {
            sql: string;
            dialect?: components["schemas"]["Dialect"];
        };
        Statements: {
            statements: {
                start: number;
                /** @description Just after its last byte. */
                end: number;
            }[];
        };
        Functions: {
            functions: {
                name: string;
                /** @enum {string} */
                kind: "scalar" | "aggregate" | "window" | "generator";
                /** @description Such as Strings. */
                topic: string;
            }[];
        };
        WorksheetSummary: {
            id: string;
            name: string;
            /** @description Like reports/daily, or empty for the top. */
            folder: string;
            domain: string | null;
            /** @description Null once the owner of a shared one is deleted. */
            owner: string | null;
            shared: boolean;
            dialect: components["schemas"]["Dialect"];
            version: number;
            updated: components["schemas"]["Time"];
            updatedBy: string;
        };
        Worksheet: {
            id: string;
            name: string;
            /** @description Like reports/daily, or empty for the top. */
            folder: string;
            domain: string | null;
            /** @description Null once the owner of a shared one is deleted. */
            owner: string | null;
            shared: boolean;
            dialect: components["schemas"]["Dialect"];
            version: number;
            updated: components["schemas"]["Time"];
            updatedBy: string;
            sql: string;
            /** @description Empty if none is chosen. */
            catalog: string;
            /** @description Empty if none is chosen. */
            database: string;
            /** @description Opaque: the page's own settings. */
            view: string;
        };
        /** @description Creating needs `name`, and changing needs the `version` that was read. What is left out stays as it is. What was shown can be sent back. */
        WorksheetInput: {
            name?: string;
            folder?: string;
            /** @description Empty for none. Null leaves it as it is. */
            domain?: string | null;
            /** @description Needs a domain. */
            shared?: boolean;
            /** @description At most 512 KiB. */
            sql?: string;
            dialect?: components["schemas"]["Dialect"];
            catalog?: string;
            database?: string;
            /** @description At most 16 KiB. */
            view?: string;
            version?: number;
            /** @description Ignored. */
            id?: string;
            /** @description Ignored. */
            owner?: string | null;
            /** @description Ignored. */
            updated?: string;
            /** @description Ignored. */
            updatedBy?: string;
        };
        WorksheetList: {
            items: components["schemas"]["WorksheetSummary"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CompletionRequest: {
            /** @description The statement so far. Its tables give the columns. */
            sql: string;
            prefix: string;
            dialect?: components["schemas"]["Dialect"];
            session?: components["schemas"]["Session"];
        };
        Completions: {
            names: string[];
        };
        Catalog: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "Catalog";
            name: string;
            version: number;
            /** @enum {string} */
            type: "managed" | "iceberg-rest" | "hive-metastore";
            /** @enum {string} */
            defaultTableKind?: "iceberg" | "hive";
            uri?: string;
            tokenUri?: string;
            clientId?: string;
            clientSecret?: components["schemas"]["StoredSecret"];
            scope?: string;
            token?: components["schemas"]["StoredSecret"];
            caFile?: string;
            timeoutSeconds?: number;
            warehouse?: string;
            allowedLocations?: string[];
            storage?: {
                endpoint?: string;
                region?: string;
                accessKey?: string;
                secretKey?: components["schemas"]["StoredSecret"];
                sessionToken?: components["schemas"]["StoredSecret"];
                pathStyle?: boolean;
                caFile?: string;
                vendCredentials?: boolean;
                remoteSigning?: boolean;
                stsEndpoint?: string;
                roleArn?: string;
                externalId?: string;
                credentialSeconds?: number;
            };
        };
        CatalogInput: {
            /** @enum {string} */
            kind?: "Catalog";
            name?: string;
            version?: number;
            /** @enum {string} */
            type?: "managed" | "iceberg-rest" | "hive-metastore";
            /** @enum {string} */
            defaultTableKind?: "iceberg" | "hive";
            uri?: string;
            tokenUri?: string;
            clientId?: string;
            clientSecret?: string | components["schemas"]["StoredSecret"];
            scope?: string;
            token?: string | components["schemas"]["StoredSecret"];
            caFile?: string;
            timeoutSeconds?: number;
            warehouse?: string;
            allowedLocations?: string[];
            storage?: {
                endpoint?: string;
                region?: string;
                accessKey?: string;
                secretKey?: string | components["schemas"]["StoredSecret"];
                sessionToken?: string | components["schemas"]["StoredSecret"];
                pathStyle?: boolean;
                caFile?: string;
                vendCredentials?: boolean;
                remoteSigning?: boolean;
                stsEndpoint?: string;
                roleArn?: string;
                externalId?: string;
                credentialSeconds?: number;
            };
        };
        Group: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "Group";
            name: string;
            version: number;
            admin?: boolean;
        };
        GroupInput: {
            /** @enum {string} */
            kind?: "Group";
            name?: string;
            version?: number;
            admin?: boolean;
        };
        User: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "User";
            name: string;
            version: number;
            /** @enum {string} */
            type: "person" | "service";
            groups?: string[];
            admin?: boolean;
            disabled?: boolean;
            password?: components["schemas"]["StoredSecret"];
        };
        UserInput: {
            /** @enum {string} */
            kind?: "User";
            name?: string;
            version?: number;
            /** @enum {string} */
            type?: "person" | "service";
            groups?: string[];
            admin?: boolean;
            disabled?: boolean;
            password?: string | components["schemas"]["StoredSecret"];
        };
        Domain: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "Domain";
            name: string;
            version: number;
            description?: string;
            catalogs?: string[];
            members?: {
                users?: string[];
                groups?: string[];
            };
            owners?: {
                users?: string[];
                groups?: string[];
            };
        };
        DomainInput: {
            /** @enum {string} */
            kind?: "Domain";
            name?: string;
            version?: number;
            description?: string;
            catalogs?: string[];
            members?: {
                users?: string[];
                groups?: string[];
            };
            owners?: {
                users?: string[];
                groups?: string[];
            };
        };
        AccessPolicy: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "AccessPolicy";
            name: string;
            version: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resources: {
                /** @description Names a Catalog. */
                catalog: string;
                databases?: string[];
                tables?: string[];
                columns?: string[];
            }[];
            allow?: {
                users?: string[];
                groups?: string[];
                permissions: ("select" | "insert" | "update" | "delete" | "create" | "alter" | "drop" | "all")[];
            }[];
            deny?: {
                users?: string[];
                groups?: string[];
                permissions: ("select" | "insert" | "update" | "delete" | "create" | "alter" | "drop" | "all")[];
            }[];
        };
        AccessPolicyInput: {
            /** @enum {string} */
            kind?: "AccessPolicy";
            name?: string;
            version?: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resources: {
                /** @description Names a Catalog. */
                catalog: string;
                databases?: string[];
                tables?: string[];
                columns?: string[];
            }[];
            allow?: {
                users?: string[];
                groups?: string[];
                permissions: ("select" | "insert" | "update" | "delete" | "create" | "alter" | "drop" | "all")[];
            }[];
            deny?: {
                users?: string[];
                groups?: string[];
                permissions: ("select" | "insert" | "update" | "delete" | "create" | "alter" | "drop" | "all")[];
            }[];
        };
        MaskingPolicy: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "MaskingPolicy";
            name: string;
            version: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resource: {
                /** @description Names a Catalog. */
                catalog: string;
                database: string;
                table: string;
                column: string;
            };
            masks: {
                users?: string[];
                groups?: string[];
                /** @enum {string} */
                type: "redact" | "show-last-4" | "show-first-4" | "hash" | "null" | "year" | "none" | "custom";
                expression?: string;
            }[];
        };
        MaskingPolicyInput: {
            /** @enum {string} */
            kind?: "MaskingPolicy";
            name?: string;
            version?: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resource: {
                /** @description Names a Catalog. */
                catalog: string;
                database: string;
                table: string;
                column: string;
            };
            masks: {
                users?: string[];
                groups?: string[];
                /** @enum {string} */
                type: "redact" | "show-last-4" | "show-first-4" | "hash" | "null" | "year" | "none" | "custom";
                expression?: string;
            }[];
        };
        RowFilterPolicy: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "RowFilterPolicy";
            name: string;
            version: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resource: {
                /** @description Names a Catalog. */
                catalog: string;
                database: string;
                table: string;
            };
            filters: {
                users?: string[];
                groups?: string[];
                filter: string;
            }[];
        };
        RowFilterPolicyInput: {
            /** @enum {string} */
            kind?: "RowFilterPolicy";
            name?: string;
            version?: number;
            description?: string;
            enabled?: boolean;
            validity?: {
                from?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
            };
            resource: {
                /** @description Names a Catalog. */
                catalog: string;
                database: string;
                table: string;
            };
            filters: {
                users?: string[];
                groups?: string[];
                filter: string;
            }[];
        };
        Bucket: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "Bucket";
            name: string;
            version: number;
            description?: string;
            location: string;
            storage?: {
                endpoint?: string;
                region?: string;
                accessKey?: string;
                secretKey?: components["schemas"]["StoredSecret"];
                sessionToken?: components["schemas"]["StoredSecret"];
                pathStyle?: boolean;
                caFile?: string;
            };
            readers?: {
                users?: string[];
                groups?: string[];
            };
            writers?: {
                users?: string[];
                groups?: string[];
            };
        };
        BucketInput: {
            /** @enum {string} */
            kind?: "Bucket";
            name?: string;
            version?: number;
            description?: string;
            location: string;
            storage?: {
                endpoint?: string;
                region?: string;
                accessKey?: string;
                secretKey?: string | components["schemas"]["StoredSecret"];
                sessionToken?: string | components["schemas"]["StoredSecret"];
                pathStyle?: boolean;
                caFile?: string;
            };
            readers?: {
                users?: string[];
                groups?: string[];
            };
            writers?: {
                users?: string[];
                groups?: string[];
            };
        };
    };
    responses: {
        /** @description The request is wrong. */
        Invalid: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description The credentials are missing, wrong, expired or revoked. */
        Unauthenticated: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description The caller may not do this. */
        Denied: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description What the request names does not exist. */
        NotFound: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description It exists already, is in use, has changed, or is in the wrong state. */
        Conflict: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description There were too many wrong passwords, or too many queries wait. */
        TooMany: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
        /** @description Any other failure, such as 413 for a large body or 503 in an outage. */
        Failure: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorReply"];
            };
        };
    };
    parameters: {
        User: string;
        Name: string;
        QueryId: string;
        /** @description The server also takes it in any case, and in the plural. */
        Kind: components["schemas"]["Kind"];
        PageSize: number;
        NamePageSize: number;
        /** @description The `nextPageToken` of the page before. */
        PageToken: string;
        /** @description YAML is what `tarn get` prints. */
        ResourceFormat: "json" | "yaml";
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInRequest"];
            };
        };
        responses: {
            /** @description The token. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignIn"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It has ended. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            default: components["responses"]["Failure"];
        };
    };
    startSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SessionRequest"];
            };
        };
        responses: {
            /** @description Who is now signed in. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    endSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The browser is signed out. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The caller. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    setPassword: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordRequest"];
            };
        };
        responses: {
            /** @description It is set. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    listTokens: {
        parameters: {
            query?: {
                pageSize?: components["parameters"]["PageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path: {
                user: components["parameters"]["User"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TokenRequest"];
            };
        };
        responses: {
            /** @description The only reply that ever holds the token itself. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user: components["parameters"]["User"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It has ended. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    listResources: {
        parameters: {
            query?: {
                pageSize?: components["parameters"]["PageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
                /** @description YAML is what `tarn get` prints. */
                format?: components["parameters"]["ResourceFormat"];
            };
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them. As YAML, all of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResourceList"];
                    "application/yaml": string;
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    createResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResourceInput"];
            };
        };
        responses: {
            /** @description The resource as stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    getResource: {
        parameters: {
            query?: {
                /** @description YAML is what `tarn get` prints. */
                format?: components["parameters"]["ResourceFormat"];
            };
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The resource. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                    "application/yaml": string;
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    updateResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResourceInput"];
            };
        };
        responses: {
            /** @description The resource as stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    deleteResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The server also takes it in any case, and in the plural. */
                kind: components["parameters"]["Kind"];
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What was deleted. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Change"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    apply: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ApplyRequest"];
            };
        };
        responses: {
            /** @description What has changed, or would. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Changes"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    testCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description How each check went, also if some failed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionReport"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    testCatalogDocument: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResourceInput"];
            };
        };
        responses: {
            /** @description How each check went, also if some failed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionReport"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    testBucketDocument: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResourceInput"];
            };
        };
        responses: {
            /** @description How each check went, also if some failed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionReport"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    importCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The outside catalog. */
                    from: string;
                    /** @description By default all. */
                    databases?: string[];
                    /** @description Also take over later commits to tables that were imported before. */
                    update?: boolean;
                    dryRun?: boolean;
                };
            };
        };
        responses: {
            /** @description What became of each table, also if some failed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        tables: {
                            name: string;
                            /** @enum {string} */
                            outcome: "imported" | "updated" | "unchanged" | "skipped" | "failed";
                            detail: string;
                        }[];
                    };
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    explainAccess: {
        parameters: {
            query: {
                /** @description As Spark SQL spells it, such as lakehouse.sales.orders. */
                table: string;
                /** @description By default the caller. */
                user?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a statement would get now. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccessExplanation"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    previewAccess: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccessPreviewRequest"];
            };
        };
        responses: {
            /** @description The columns that the user may read, masked and filtered as for them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccessPreview"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    listQueries: {
        parameters: {
            query?: {
                /** @description The name of who ran it. */
                user?: string;
                state?: components["schemas"]["QueryState"];
                protocol?: components["schemas"]["Protocol"];
                /** @description A part of the statement, in any case. */
                text?: string;
                /** @description Leaves out the queries with this `client`. */
                exceptClient?: string;
                pageSize?: components["parameters"]["PageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueryList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    submitQuery: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["QueryRequest"];
            };
        };
        responses: {
            /** @description The query, once it has ended or `waitSeconds` have passed. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Query"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    getQuery: {
        parameters: {
            query?: {
                waitSeconds?: components["schemas"]["WaitSeconds"];
            };
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The query, once it has ended or `waitSeconds` have passed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Query"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    getResults: {
        parameters: {
            query?: {
                /** @description The most rows. A page of large rows has fewer. */
                pageSize?: number;
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
                /** @description With `text`, the reply is as with `json`, but each value is a string or null. */
                format?: "json" | "text" | "arrow";
            };
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of rows. */
            200: {
                headers: {
                    /** @description With Arrow, on every page but the last. */
                    "X-Next-Page-Token"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Results"];
                    "application/vnd.apache.arrow.stream": string;
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    downloadResults: {
        parameters: {
            query?: {
                format?: "csv" | "parquet";
            };
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    /** @description Names the file after the query's id. */
                    "Content-Disposition"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/vnd.apache.parquet": string;
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    getPlan: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The plan. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueryPlan"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    cancelQuery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["QueryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The query, which may take a moment more to end. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Query"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    splitScript: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SplitRequest"];
            };
        };
        responses: {
            /** @description Where they are. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Statements"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    listFunctions: {
        parameters: {
            query?: {
                dialect?: components["schemas"]["Dialect"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Functions"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    complete: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CompletionRequest"];
            };
        };
        responses: {
            /** @description The names that could be meant. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Completions"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    listCatalogNames: {
        parameters: {
            query?: {
                pageSize?: components["parameters"]["NamePageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them, by name. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NameList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    listDatabaseNames: {
        parameters: {
            query: {
                catalog: string;
                pageSize?: components["parameters"]["NamePageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them, by name. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NameList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    listTableNames: {
        parameters: {
            query: {
                catalog: string;
                database: string;
                pageSize?: components["parameters"]["NamePageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them, by name. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    describeTable: {
        parameters: {
            query: {
                catalog: string;
                database: string;
                table: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The table. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableDescription"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    search: {
        parameters: {
            query: {
                /** @description Words, between spaces or dots. All must occur, in any case. */
                text: string;
                /** @description Only these. By default all but `system`. */
                catalog?: string[];
                limit?: number;
                /** @description Then the reply has what was found so far. */
                timeLimitSeconds?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The best matches, and what could not be searched. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    upload: {
        parameters: {
            query: {
                /** @description For messages. Its extension may tell the format. */
                name: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description The file has arrived. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Upload"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            default: components["responses"]["Failure"];
        };
    };
    deleteUpload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    submitLoad: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LoadRequest"];
            };
        };
        responses: {
            /** @description The query, once it has ended or `waitSeconds` have passed. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Query"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            429: components["responses"]["TooMany"];
            default: components["responses"]["Failure"];
        };
    };
    listWorksheets: {
        parameters: {
            query?: {
                /** @description Only this domain's, and the caller's own that are in none. If empty, only the latter. */
                domain?: string;
                pageSize?: components["parameters"]["PageSize"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["PageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorksheetList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    createWorksheet: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorksheetInput"];
            };
        };
        responses: {
            /** @description The worksheet as stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Worksheet"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    getWorksheet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The worksheet. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Worksheet"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    updateWorksheet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorksheetInput"];
            };
        };
        responses: {
            /** @description The worksheet as stored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Worksheet"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            default: components["responses"]["Failure"];
        };
    };
    deleteWorksheet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Denied"];
            404: components["responses"]["NotFound"];
            default: components["responses"]["Failure"];
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The server. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Server"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            default: components["responses"]["Failure"];
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The document. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            default: components["responses"]["Failure"];
        };
    };
}
