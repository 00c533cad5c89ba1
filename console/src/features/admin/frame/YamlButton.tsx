import { Button, Drawer, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { FileCode } from "lucide-react";
import type { ReactNode } from "react";

import type { Kind } from "@/api/resources";
import { CodeBlock } from "@/components/CodeBlock";
import { Loaded } from "@/components/Loaded";

import { loadYaml } from "./store";

interface YamlProps {
  kind: Kind;
  name: string;
}

function Yaml({ kind, name }: YamlProps): ReactNode {
  const yaml = useQuery({ queryKey: ["yaml", kind, name], queryFn: () => loadYaml(kind, name), gcTime: 0 });
  return <Loaded query={yaml}>{(text) => <CodeBlock label="YAML">{text}</CodeBlock>}</Loaded>;
}

export function YamlButton({ kind, name }: YamlProps): ReactNode {
  const [isShown, drawer] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<FileCode />} onClick={drawer.open}>
        YAML
      </Button>
      <Drawer opened={isShown} onClose={drawer.close} title={`${name} as YAML`} size="lg">
        <Text c="dimmed" mb="sm">
          As it is saved, without its secrets. <code>tarn apply</code> takes this text.
        </Text>
        <Yaml kind={kind} name={name} />
      </Drawer>
    </>
  );
}
