#include "service/resources/resources.h"

#include <gmock/gmock.h>

#include <thread>

#include "catalog/catalogs.h"
#include "catalog/settings.h"
#include "iceberg/commit/commit.h"
#include "support/errors.h"
#include "support/temp_dir.h"

namespace tarn::service {
namespace {

using test::Fails;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kHead = "kind: Catalog\nname: c\nwarehouse: s3://bucket/w\n";

std::string WithStorage(std::string_view secret, std::string_view endpoint = "store.invalid") {
  return fmt::format("{}storage:\n  endpoint: {}\n  accessKey: 0123\n  secretKey: {}\n", kHead,
                     endpoint, secret);
}

class ResourcesTest : public testing::Test {
 protected:
  std::vector<ResourceChange> Apply(const std::string& text) {
    return resources_.Apply(admin_, text, {.origin = "f.yaml", .relative_paths = true});
  }

  testing::AssertionResult Refuses(const std::string& text, std::string_view fragment,
                                   ErrorCode code = ErrorCode::kInvalidArgument) {
    return Fails([&] { Apply(text); }, code, fragment);
  }

  storage::S3Settings Storage() {
    return *catalog::ReadSettings(*platform_.metastore().resources().Find("Catalog", "c")).storage;
  }

  test::TempDir folder_;
  Platform platform_{{.data_dir = folder_.path()}};
  Resources resources_{platform_};
  access::Principal admin_{.name = "admin", .admin = true};
};

TEST_F(ResourcesTest, EveryStorageFieldArrives) {
  Apply(WithStorage("007") +
        "  region: eu-1\n  sessionToken: |\n    token\n  pathStyle: False\n  caFile: /a/../ca.pem");
  const storage::S3Settings expected{.endpoint = "store.invalid",
                                     .region = "eu-1",
                                     .access_key = "0123",
                                     .secret_key = Secret("007"),
                                     .session_token = Secret("token"),
                                     .path_style = false,
                                     .ca_file = "/ca.pem"};
  EXPECT_TRUE(Storage() == expected);
  EXPECT_EQ(Apply(resources_.Get(admin_, "catalog", "C").yaml).at(0).change, Change::kUnchanged);
}

TEST_F(ResourcesTest, TakesSeveralDocumentsInYamlOrJson) {
  const auto json = [](std::string_view name) {
    return fmt::format("{{\n\t\"kind\":\"Catalog\",\"name\":\"{}\",\"warehouse\":\"\\/w\"}}", name);
  };
  EXPECT_EQ(Apply("---\n" + std::string(kHead) + "---\n# nothing\n---\n" + json("a")).size(), 2);
  EXPECT_EQ(Apply("[" + json("b") + "," + json("null") + "]").size(), 2);
  EXPECT_EQ(Apply(json("d") + "\n" + json("e: #")).size(), 2);

  EXPECT_THAT(platform_.catalogs().List(),
              ElementsAre("a", "b", "c", "d", "e: #", "lakehouse", "null"));
  for (const ResourceChange& again : Apply(resources_.List(admin_, "catalogs").Yaml())) {
    EXPECT_EQ(again.change, Change::kUnchanged) << again.name;
  }
}

TEST_F(ResourcesTest, TakesJsonsEscapes) {
  const std::string json =
      R"({"kind": "Catalog", "name": "\u00e9\ud83e\udd86\\ud83e", "warehouse": "/w"})";
  EXPECT_EQ(Apply(json).at(0).name, R"(é🦆\ud83e)");
}

TEST_F(ResourcesTest, OneWrongDocumentStoresNone) {
  EXPECT_TRUE(Refuses(std::string(kHead) + "---\nkind: Catalog\nname: d\nwarehous: /w\n",
                      "f.yaml, line 7: The field warehous is unknown. Did you mean warehouse?"));
  EXPECT_THAT(platform_.catalogs().List(), ElementsAre("lakehouse"));
}

TEST_F(ResourcesTest, MistakesAreNamed) {
  const std::string head(kHead);
  EXPECT_TRUE(Refuses("", "holds no resource"));
  EXPECT_TRUE(Refuses("just text", "needs the field kind"));
  EXPECT_TRUE(Refuses("kind: Catalog", "needs the field name"));
  EXPECT_TRUE(Refuses("kind: Catalog\nname: c", "warehouse is missing"));
  EXPECT_TRUE(Refuses(head + "warehouse: /other", "line 4: The field warehouse is given twice"));
  EXPECT_TRUE(Refuses(head + "---\n" + head, "Catalog c is defined twice"));
  EXPECT_TRUE(Refuses(head + "storage:\n", "must be fields"));
  EXPECT_TRUE(Refuses(head + "storage: {secret_key: x}", "Did you mean secretKey?"));
  EXPECT_TRUE(Refuses(head + "storage: {pathStyle: maybe}", "true or false"));
  EXPECT_TRUE(Refuses(head + "storage: {accessKey: a}", "secret"));
  EXPECT_TRUE(Refuses(head + "type: manged", "Did you mean managed?"));
  EXPECT_TRUE(Refuses("{kind: Catalog, name: c, warehouse: b/w, storage: {}}", "is a folder"));
  EXPECT_TRUE(Refuses("{kind: Catalog, name: c, warehouse: ~/w}", "whole path"));
  EXPECT_TRUE(Refuses("{kind: Catalog, name: LAKEHOUSE, warehouse: /w}", "case alone",
                      ErrorCode::kAlreadyExists));
}

TEST_F(ResourcesTest, WhatIsNotSupportedIsRefusedByName) {
  const std::string head(kHead);
  constexpr ErrorCode kCode = ErrorCode::kNotSupported;
  EXPECT_TRUE(Refuses("kind: Flock\nname: g", R"(The kind "Flock")", kCode));
  EXPECT_TRUE(Refuses(head + "uri: x\ntype: iceberg-rest\ndefaultTableKind: hive", "Only a managed",
                      kCode));
  EXPECT_TRUE(Refuses(WithStorage("{secret: s}"), "{secret: NAME}", kCode));
  EXPECT_TRUE(Refuses("{kind: Catalog, name: c, warehouse: gs://b}", "gs", kCode));
}

TEST_F(ResourcesTest, TheServiceReadsNoVariableOrFileByItself) {
  EXPECT_TRUE(Refuses(WithStorage("{env: PATH}"), "Only the command line"));
  EXPECT_TRUE(Refuses(WithStorage("{file: " + folder_.path() + "/secret.key}"), "Only the"));
}

TEST_F(ResourcesTest, NoErrorQuotesASecret) {
  const std::string head(kHead);
  for (const std::string& text : {
           WithStorage("*hunter2"),
           WithStorage("!hunter2"),
           WithStorage("&hunter2"),
           WithStorage("{hunter2}"),
           WithStorage("[hunter2]"),
           WithStorage("{stored: hunter2}"),
           WithStorage(R"("hunter2\hunter2")"),
           WithStorage("\"hunter2"),
           WithStorage("hunter2: x"),
           WithStorage("x", "https://key:hunter2@store.invalid"),
           head + "storage: {accessKey: a, secretKey:hunter2}",
           head + "storage: {accessKey: a, secretKey: x,hunter2}",
           head + "storage:\n  accessKey: a\n    secretKey:hunter2",
           head + "storage: hunter2",
           std::string("kind: User\nname: u\npassword: hunter2"),
           std::string("kind: User\nname: u\n  password:hunter2"),
           std::string("kind: User\nname: u\ntype: person\n  password:hunter2"),
           std::string("kind: User\nname: u\ngroups:\n- g\n  password:hunter2"),
           std::string("{kind: Catalog, name: c, warehouse: 's3://key:hunter2/x@bucket'}"),
       }) {
    EXPECT_THAT([&] { Apply(text); }, testing::ThrowsMessage<Error>(Not(HasSubstr("hunter2"))))
        << text;
  }
}

TEST_F(ResourcesTest, MalformedTextIsRefusedInBoundedSpace) {
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i) doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  for (const std::string& text : {std::string(","), std::string("a: &a [*a]"),
                                  std::string(100'000, '['), std::string("a: \xff"), doubling}) {
    EXPECT_TRUE(Refuses(text, "not valid YAML", ErrorCode::kSyntaxError)) << text.substr(0, 20);
  }
}

TEST_F(ResourcesTest, AKeptSecretDoesNotFollowAChangedEndpoint) {
  EXPECT_TRUE(Refuses(WithStorage("{stored: true}"), "no stored secret"));
  Apply(WithStorage("first"));

  EXPECT_TRUE(Refuses(WithStorage("{stored: true}", "other.invalid"), "when endpoint changes"));
  EXPECT_EQ(Apply(WithStorage("{stored: true}") + "  region: eu-1").at(0).change, Change::kUpdated);
  EXPECT_EQ(Storage().secret_key.Reveal(), "first");
  EXPECT_EQ(Apply(WithStorage("second") + "  region: eu-1").at(0).change, Change::kUpdated);
  EXPECT_EQ(Storage().secret_key.Reveal(), "second");
}

TEST_F(ResourcesTest, TablesSurviveAMoveOfTheWarehouseOrPreventIt) {
  iceberg::CreateTable(platform_.catalogs()
                           .Load("lakehouse")
                           ->StageTable("default", "t",
                                        {{.name = "id", .type = {iceberg::TypeKind::kLong}}}, {},
                                        ""));
  const std::string head = "kind: Catalog\nname: lakehouse\nwarehouse: ";

  EXPECT_TRUE(Refuses(head + "s3://bucket", "has tables in", ErrorCode::kInUse));
  Apply(head + folder_.path() + "/moved");

  const auto catalog = platform_.catalogs().Load("lakehouse");
  EXPECT_THAT(catalog->LoadDatabase("default").location, HasSubstr("/moved/"));
  EXPECT_THAT(catalog->LoadTable("default", "t").table.metadata().location,
              HasSubstr("/warehouse/"));
}

TEST_F(ResourcesTest, TheRevisionRisesWithEveryChangeAndOnlyThen) {
  metastore::ResourceStore& store = platform_.metastore().resources();
  const auto rises = [&](const auto& action) {
    const int64_t before = store.Revision();
    action();
    return store.Revision() > before;
  };
  const std::string both = "[{kind: User, name: u, groups: [g]}, {kind: Group, name: g}]";

  EXPECT_FALSE(rises([&] { resources_.Apply(admin_, both, {.dry_run = true}); }));
  EXPECT_TRUE(rises([&] { Apply(both); }));
  EXPECT_FALSE(rises([&] { Apply(both); }));
  EXPECT_FALSE(rises([&] { EXPECT_THROW(resources_.Delete(admin_, "Group", "g"), Error); }));
  EXPECT_TRUE(rises([&] { Apply("{kind: User, name: u}"); }));
  EXPECT_TRUE(rises([&] { resources_.Delete(admin_, "Group", "g"); }));
}

TEST_F(ResourcesTest, NothingIsStoredThatUsesADroppedResource) {
  metastore::ResourceStore& store = platform_.metastore().resources();
  Apply("[{kind: User, name: u}, {kind: Group, name: g}]");
  metastore::Resource user = store.Find("User", "u").value();
  user.uses = {store.Find("Group", "g").value().id};
  resources_.Delete(admin_, "Group", "g");

  EXPECT_FALSE(store.Put({user}));
  EXPECT_EQ(store.Find("User", "u").value().version, 1);
}

TEST(VisitReferences, AsksForWhatApplyingWould) {
  std::vector<std::string> variables;
  std::vector<std::string> files;
  VisitReferences(
      WithStorage("{file: key.txt}", "{env: ENDPOINT}") +
          "---\n{kind: User, name: u, groups: [g, {env: GROUP}], password: {env: PASSWORD}}"
          "\n---\n{kind: Catalog, name: d, storage: {file: not-a-reference}, other: {env: X}}",
      "f.yaml",
      {.env = [&](const std::string& name) { return Secret(variables.emplace_back(name)); },
       .file = [&](const std::string& path) { return Secret(files.emplace_back(path)); }});
  EXPECT_THAT(variables, ElementsAre("ENDPOINT", "GROUP", "PASSWORD"));
  EXPECT_THAT(files, ElementsAre("key.txt"));
}

TEST_F(ResourcesTest, ConcurrentAppliesAllLand) {
  {
    std::vector<std::jthread> threads(4);
    for (size_t i = 0; i < threads.size(); ++i) {
      threads[i] = std::jthread([&, i] {
        Platform other({.data_dir = folder_.path()});
        EXPECT_NO_THROW(Resources(other).Apply(admin_, WithStorage(std::to_string(i)), {}));
      });
    }
  }
  EXPECT_EQ(platform_.metastore().resources().Find("Catalog", "c").value().version, 4);
}

}  // namespace
}  // namespace tarn::service
