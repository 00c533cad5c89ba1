export const PERMISSIONS = {
  select: "Select",
  insert: "Insert",
  update: "Update",
  delete: "Delete",
  create: "Create",
  alter: "Alter",
  drop: "Drop",
};
