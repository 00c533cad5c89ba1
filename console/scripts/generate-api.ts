// Writes the API's types, from the OpenAPI document of the built program.

import { writeFileSync } from "node:fs";

import { API_TYPES_FILE, apiTypes } from "./api-types.ts";
import { ServerProcess } from "./server-process.ts";

const server = new ServerProcess();
try {
  await server.start();
  writeFileSync(API_TYPES_FILE, await apiTypes(server.url));
} finally {
  await server.remove();
}
