import { Archive } from "lucide-react";
import type { ReactNode } from "react";

import { Section } from "@/components/Section";

import { PeopleFields } from "../fields/names";
import { DescriptionField, TextField } from "../fields/simple";
import type { KindPage } from "../frame/kind-page";
import { peopleText } from "../frame/names";
import { ConnectionTest } from "./ConnectionTest";
import { StorageFields } from "./StorageFields";

function BucketFields(): ReactNode {
  return (
    <>
      <DescriptionField />
      <Section title="Storage">
        <TextField path="location" label="Location" placeholder="s3://bucket/folder" required />
        <StorageFields otherwise="Without them, the keys are those of a bucket around it, of a catalog in it, or of the server." />
      </Section>
      <Section title="Readers" description="They may query and load the files. Admins always may.">
        <PeopleFields path="readers" />
      </Section>
      <Section title="Writers" description="They may export and delete files, which does not let them read.">
        <PeopleFields path="writers" />
      </Section>
      <ConnectionTest
        route="/bucket-tests"
        description="Lists the location, then writes, reads and deletes one small object."
      />
    </>
  );
}

export const BUCKETS: KindPage<"Bucket"> = {
  kind: "Bucket",
  path: "/admin/buckets",
  title: "Buckets",
  noun: ["bucket", "buckets"],
  icon: Archive,
  description: "A bucket, or a folder in one, with its own keys and the people who may use its plain files.",
  columns: [
    { title: "Location", cell: ({ location }) => location },
    { title: "Endpoint", cell: ({ storage }) => storage?.endpoint },
    { title: "Readers", width: "16%", cell: ({ readers }) => peopleText(readers) },
    { title: "Writers", width: "16%", cell: ({ writers }) => peopleText(writers) },
  ],
  blank: {},
  Fields: BucketFields,
  deletion: "No file is deleted. A bucket around it, if there is one, then decides who may use its files.",
};
