import { Radio, Text } from "@mantine/core";
import { Globe, Hexagon, Library, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import type { Resource } from "@/api/resources";

import { Row } from "../fields/layout";
import { useSetAside } from "../fields/use-set-aside";
import { useField } from "../frame/form-context";
import { SIGN_IN_PATHS } from "./CatalogSignIn";
import classes from "./Storage.module.css";
import { VENDING_PATHS } from "./StorageFields";

export type CatalogType = Resource<"Catalog">["type"];

interface TypeCard {
  label: string;
  icon: LucideIcon;
  text: string;
  /** The fields that not every type has. */
  paths: string[];
}

export const CATALOG_TYPES: Record<CatalogType, TypeCard> = {
  managed: {
    label: "Managed",
    icon: Library,
    text: "Tarn keeps the tables, in your bucket or in a folder.",
    paths: ["defaultTableKind", ...VENDING_PATHS],
  },
  "iceberg-rest": {
    label: "Iceberg REST",
    icon: Globe,
    text: "An outside catalog. Its tables stay where they are.",
    paths: ["uri", "timeoutSeconds", "caFile", ...SIGN_IN_PATHS],
  },
  "hive-metastore": {
    label: "Hive Metastore",
    icon: Hexagon,
    text: "An outside metastore, with Iceberg or Hive tables.",
    paths: ["uri", "timeoutSeconds"],
  },
};

export function CatalogTypeCards(): ReactNode {
  const { value = "managed", set } = useField<CatalogType>("type");
  const setAside = useSetAside();
  const choose = (type: CatalogType): void => {
    setAside(CATALOG_TYPES[value].paths, CATALOG_TYPES[type].paths);
    set(type);
  };
  return (
    <Radio.Group label="Type" value={value} onChange={choose}>
      <Row>
        {Object.entries(CATALOG_TYPES).map(([type, { label, icon: Icon, text }]) => (
          <Radio.Card key={type} className={classes.card} value={type} tabIndex={type === value ? 0 : -1}>
            <Icon />
            <span>
              <Text span fw={600} display="block">
                {label}
              </Text>{" "}
              <Text span c="dimmed" size="xs" display="block">
                {text}
              </Text>
            </span>
          </Radio.Card>
        ))}
      </Row>
    </Radio.Group>
  );
}
