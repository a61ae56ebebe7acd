#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "poolscope/scenario/document.hpp"
#include "poolscope/scenario/text/tokens.hpp"

namespace poolscope {
namespace {

using enum Edit::Kind;

constexpr const char* tidy = R"(# A service.
name = "Shop"   # its name

# The pool.
[[pool]]
name = "web"
core = 3        # too few?
max  = 10

[[job]]
name = "request"
arrive = { count = 1 }
steps = [
  { cpu = "2ms" },   # parse
  { io = "40ms" },   # query
]
)";

constexpr const char* awkward = R"(name = """two
# lines""""
machine . cores = 4 # dotted
'machine'."fork" = '1us'
pool = [ # inline
  { name = "a.b", kind = 'fixed', x.y = 1, x.z = [1, 2.5, # deep
  3] } # no comma
  , {name="c#d"}, {}]
[job] # sole
name = "it's"
  [[job.steps]]
  cpu.exp = "1ms" # mean
  [job.arrive]
  count = 1
  [[job.steps]]
  [[job.steps.steps]] # nested
  io = "\"]"
[[action]]
set = { "pool.web.core" = 1, load = 2 } # last)";

std::string edited(std::string_view text, const Edit& edit) {
  Document document = Document::parse(text, "test");
  document.apply(edit);
  return document.text();
}

std::string tidy_with(std::string_view old_text, std::string_view new_text) {
  return boost::replace_first_copy(std::string(tidy), old_text, new_text);
}

TEST(TextEdit, AnUntouchedDocumentKeepsItsBytes) {
  for (const char* text : {tidy, awkward, ""}) EXPECT_EQ(Document::parse(text, "t").text(), text);
}

TEST(TextEdit, SettingChangesOnlyTheValue) {
  EXPECT_EQ(edited(tidy, {set, "pool.web.core", "8"}), tidy_with("core = 3", "core = 8"));
  EXPECT_EQ(edited(tidy, {set, "job.request.steps.1.io.exp", "5ms"}),
            tidy_with(R"("40ms")", R"({ exp = "5ms" })"));
}

TEST(TextEdit, ANewKeyJoinsItsTable) {
  EXPECT_EQ(edited(tidy, {set, "pool.web.queue", "0"}), tidy_with("10\n", "10\nqueue = 0\n"));
  EXPECT_EQ(edited(tidy, {set, "job.request.arrive.at", "1s"}),
            tidy_with("count = 1", R"(count = 1, at = "1s")"));
  EXPECT_EQ(edited(tidy, {set, "machine.cores", "2"}),
            tidy_with("# The pool.", "[machine]\ncores = 2\n\n# The pool."));
}

TEST(TextEdit, AppendingFollowsTheLayoutOfTheList) {
  EXPECT_EQ(edited(tidy, {append, "job.request.steps", "{ sync = true }"}),
            tidy_with("# query\n", "# query\n  { sync = true },\n"));
  EXPECT_EQ(edited(tidy, {append, "job.request.arrive", "{ count = 2 }"}),
            tidy_with("{ count = 1 }", "[{ count = 1 }, { count = 2 }]"));
  EXPECT_EQ(edited(tidy, {append, "pool", "{ name = 'db' }"}),
            tidy_with("[[job]]", "[[pool]]\nname = \"db\"\n\n[[job]]"));
}

TEST(TextEdit, RemovingLeavesTheComments) {
  EXPECT_EQ(edited(tidy, {Edit::Kind::remove, "pool.web.max"}), tidy_with("max  = 10\n", ""));
  EXPECT_EQ(edited(tidy, {Edit::Kind::remove, "job.request.steps.0"}),
            tidy_with(R"({ cpu = "2ms" },   )", ""));
}

TEST(TextEdit, AddingAndRemovingATableRestoresTheText) {
  EXPECT_EQ(
      edited(edited(tidy, {append, "action", "{ at = '1s' }"}), {Edit::Kind::remove, "action.0"}),
      tidy);
}

TEST(TextEdit, TheCommonPoolIsWrittenOnlyOnceItIsChanged) {
  EXPECT_THAT(edited(tidy, {set, "pool.common.threads", "2"}),
              ::testing::HasSubstr("name = \"common\"\nkind = \"fork-join\"\nthreads = 2\n"));
}

std::vector<std::string> comments_of(std::string_view text) {
  std::vector<std::string> comments;
  for (const Token& token : tokenize(text)) {
    if (token.kind == Token::Kind::comment) comments.emplace_back(token.in(text));
  }
  std::ranges::sort(comments);
  return comments;
}

std::size_t any_below(std::size_t count) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
}

/// Mostly to something that is there.
std::string any_path(const Node& node) {
  const bool is_list = node.type == Node::Type::list;
  if (node.children.empty() || (!is_list && any_below(6) == 0)) return "fresh key";
  const std::size_t position = any_below(node.children.size());
  const Node& child = node.children[position];
  const std::string part = is_list ? std::to_string(position) : child.key;
  return any_below(child.is_container() ? 4 : 1) == 0 ? part : part + "." + any_path(child);
}

/// An empty list at the top says no more than none at all.
Node meaning(const Document& document) {
  Node root = document.root();
  std::erase_if(root.children, [](const Node& child) {
    return child.type == Node::Type::list && child.children.empty();
  });
  return root;
}

void check_random_edits() {
  std::string text = *rc::gen::element(tidy, awkward, "# nothing yet");
  const bool is_from_windows = *rc::gen::arbitrary<bool>();
  if (is_from_windows) text = "\xEF\xBB\xBF" + boost::replace_all_copy(text + "\n", "\n", "\r\n");
  const auto comments = comments_of(text);
  for (int round = 0; round < 20; ++round) {
    Document document = Document::parse(text, "test");
    for (std::size_t count = 1 + any_below(3); count > 0; --count) {
      const Edit edit{Edit::Kind(any_below(3)), any_path(document.root()),
                      *rc::gen::element("7", "1e20", "true", "a \"#\" µ\n", "[]", "{}", "[1, [2]]",
                                        "{ name = 'n', 'a.b' = { c = [{}] } }", "[{ d = 1 }, {}]")};
      RC_LOG() << static_cast<int>(edit.kind) << ' ' << edit.path << ' ' << edit.value << '\n';
      try {
        document.apply(edit);
      } catch (const ScenarioError& error) {
        RC_LOG() << error.what() << '\n';
      }
    }
    text = document.text();
    RC_LOG() << text << '\n';
    RC_ASSERT(says_the_same(meaning(Document::parse(text, "test")), meaning(document)));
    RC_ASSERT(comments_of(text) == comments);
    if (is_from_windows)
      RC_ASSERT(std::ranges::count(text, '\r') == std::ranges::count(text, '\n'));
  }
}

TEST(TextEdit, TheTextSaysWhatTheDocumentDoesAndKeepsEveryComment) {
  rc::detail::TestParams seeded;
  seeded.seed = 1;
  seeded.maxSuccess = 1000;
  seeded.disableShrinking = true;
  const auto result =
      rc::detail::checkTestable(check_random_edits, rc::detail::TestMetadata{}, seeded);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << rc::toString(result);
}

}  // namespace
}  // namespace poolscope
