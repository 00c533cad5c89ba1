import { Checkbox, Select } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { FieldGroup, Folded, Row } from "../fields/layout";
import { SecretField } from "../fields/SecretField";
import { ChoiceField, FlagField, NumberField, TextField } from "../fields/simple";
import { useSetAside } from "../fields/use-set-aside";
import { useField, useFormState } from "../frame/form-context";
import { WASABI_REGIONS, wasabiEndpoint } from "./wasabi";

const RARE_PATHS = ["region", "sessionToken", "pathStyle", "caFile"].map((name) => `storage.${name}`);

/** Those that only a managed catalog has. */
export const VENDING_PATHS = [
  "vendCredentials",
  "remoteSigning",
  "stsEndpoint",
  "roleArn",
  "externalId",
  "credentialSeconds",
].map((name) => `storage.${name}`);

const PATH_STYLES = [
  { value: undefined, label: "Automatic" },
  { value: true, label: "In the path" },
  { value: false, label: "In the host name" },
];

function WasabiRegion(): ReactNode {
  const { set } = useFormState();
  const endpoint = useField<string>("storage.endpoint");
  return (
    <Select
      label="Wasabi region"
      placeholder="Choose one to fill the endpoint"
      data={WASABI_REGIONS}
      value={WASABI_REGIONS.find((region) => wasabiEndpoint(region) === endpoint.value) ?? null}
      onChange={(region) => {
        if (!region) return;
        endpoint.set(wasabiEndpoint(region));
        // The endpoint's name shows the region, and one from before would overrule it.
        set("storage.region", undefined);
      }}
    />
  );
}

function VendingFields(): ReactNode {
  return (
    <Folded title="Access for other engines" paths={VENDING_PATHS}>
      <Row>
        <FlagField
          path="storage.vendCredentials"
          label="Vend credentials"
          description="Spark and PyIceberg get temporary keys for a table's folders."
          fallback
        />
        <FlagField
          path="storage.remoteSigning"
          label="Sign requests"
          description="Tarn signs each of their requests, and gives them no key."
          fallback
        />
      </Row>
      <Row>
        <TextField path="storage.stsEndpoint" label="STS endpoint" placeholder="The storage endpoint" />
        <TextField path="storage.roleArn" label="Role ARN" placeholder="None" />
      </Row>
      <Row>
        <TextField path="storage.externalId" label="External ID" placeholder="None" />
        <NumberField path="storage.credentialSeconds" label="Seconds that keys last" placeholder="3600" />
      </Row>
    </Folded>
  );
}

/** The endpoint and keys for S3. `otherwise` says what is used without them. */
export function StorageFields({ otherwise, canVend }: { otherwise: string; canVend?: boolean }): ReactNode {
  const hasStorage = useField("storage").value !== undefined;
  const [isWanted, setWanted] = useState(hasStorage);
  const setAside = useSetAside();
  const isCustom = isWanted || hasStorage;
  return (
    <FieldGroup path="storage">
      <Checkbox
        label="Use custom credentials"
        description={otherwise}
        checked={isCustom}
        onChange={({ target: { checked } }) => {
          setWanted(checked);
          setAside(checked ? [] : ["storage"], checked ? ["storage"] : []);
        }}
      />
      {isCustom && (
        <>
          <Row>
            <WasabiRegion />
            <TextField
              path="storage.endpoint"
              label="Endpoint"
              placeholder="https://s3.example.com"
              description="It must be that of the bucket's region."
            />
          </Row>
          <Row>
            <TextField path="storage.accessKey" label="Access key" />
            <SecretField path="storage.secretKey" label="Secret key" />
          </Row>
          <Folded title="More S3 settings" paths={RARE_PATHS}>
            <Row>
              <TextField path="storage.region" label="Region" placeholder="As in the endpoint's name" />
              <SecretField path="storage.sessionToken" label="Session token" placeholder="None" />
            </Row>
            <Row>
              <ChoiceField path="storage.pathStyle" label="Bucket's name in requests" choices={PATH_STYLES} />
              <TextField
                path="storage.caFile"
                label="Certificate authorities"
                placeholder="A PEM file on the server"
              />
            </Row>
          </Folded>
          {canVend && <VendingFields />}
        </>
      )}
    </FieldGroup>
  );
}
