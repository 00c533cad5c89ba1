import { Divider } from "@mantine/core";
import type { ReactNode } from "react";

import { Page } from "@/components/Page";
import { Section } from "@/components/Section";
import { useMe } from "@/session/context";

import { PasswordForm } from "./PasswordForm";
import { Tokens } from "./Tokens";

export default function AccountPage(): ReactNode {
  const { name } = useMe();
  return (
    <Page title="Password and tokens" layout="narrow">
      <Section title="Password" description="Changing it signs your other browsers out. Tokens stay valid.">
        <PasswordForm />
      </Section>
      <Divider />
      <Tokens user={name} />
    </Page>
  );
}
