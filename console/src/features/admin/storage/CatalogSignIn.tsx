import { Select } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { Row } from "../fields/layout";
import { SecretField } from "../fields/SecretField";
import { INPUT_LOOK, TextField } from "../fields/simple";
import { useSetAside } from "../fields/use-set-aside";
import { useFormState } from "../frame/form-context";

const METHODS = {
  None: [],
  "Bearer token": ["token"],
  "OAuth client credentials": ["clientId", "clientSecret", "tokenUri", "scope"],
} satisfies Record<string, string[]>;

type Method = keyof typeof METHODS;

export const SIGN_IN_PATHS = Object.values(METHODS).flat();

/** How Tarn signs in to an Iceberg REST catalog. */
export function CatalogSignIn(): ReactNode {
  const { draft } = useFormState();
  const setAside = useSetAside();
  const methods = Object.keys(METHODS) as Method[];
  const [method, setMethod] = useState(
    methods.find((one) => METHODS[one].some((path) => path in draft)) ?? "None",
  );
  return (
    <>
      <Row>
        <Select
          {...INPUT_LOOK}
          label="Authentication"
          data={methods}
          value={method}
          onChange={(next) => {
            if (!next) return;
            setAside(METHODS[method], METHODS[next]);
            setMethod(next);
          }}
        />
        {method === "Bearer token" ? <SecretField path="token" label="Token" /> : <div />}
      </Row>
      {method === "OAuth client credentials" && (
        <>
          <Row>
            <TextField path="clientId" label="Client ID" />
            <SecretField path="clientSecret" label="Client secret" />
          </Row>
          <Row>
            <TextField path="tokenUri" label="Token URI" placeholder="The catalog's /v1/oauth/tokens" />
            <TextField path="scope" label="Scope" placeholder="catalog" />
          </Row>
        </>
      )}
    </>
  );
}
