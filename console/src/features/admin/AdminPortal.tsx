import type { ReactNode } from "react";
import { Navigate, Route, Routes } from "react-router";

import { NotFound } from "@/components/NotFound";

import { AuditPage } from "./audit/AuditPage";
import { ResourcePages } from "./frame/ResourcePages";
import { DOMAINS } from "./people/domains";
import { GROUPS } from "./people/groups";
import { SERVICE_ACCOUNTS, USERS } from "./people/users";
import { SecurityPage } from "./security/SecurityPage";
import { BUCKETS } from "./storage/buckets";
import { CATALOGS } from "./storage/catalogs";

export default function AdminPortal(): ReactNode {
  return (
    <Routes>
      <Route index element={<Navigate to={CATALOGS.path} replace />} />
      <Route path="catalogs" element={<ResourcePages page={CATALOGS} />} />
      <Route path="buckets" element={<ResourcePages page={BUCKETS} />} />
      <Route path="domains" element={<ResourcePages page={DOMAINS} />} />
      <Route path="users" element={<ResourcePages page={USERS} />} />
      <Route path="groups" element={<ResourcePages page={GROUPS} />} />
      <Route path="service-accounts" element={<ResourcePages page={SERVICE_ACCOUNTS} />} />
      <Route path="security/:tab?" element={<SecurityPage />} />
      <Route path="audit/:tab?" element={<AuditPage />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
