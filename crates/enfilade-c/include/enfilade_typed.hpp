// What the header from `enfilade export --to cpp` is built on. A game uses the generated types, and of
// this only Rows, Ref and Date.
#ifndef ENFILADE_TYPED_HPP
#define ENFILADE_TYPED_HPP

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <type_traits>

#include "enfilade.hpp"

namespace enfilade {

/// A day and a time, in no time zone.
struct Date {
  /// Since the start of 1970.
  std::int64_t seconds = 0;
  friend bool operator==(Date a, Date b) { return a.seconds == b.seconds; }
  friend bool operator!=(Date a, Date b) { return a.seconds != b.seconds; }
  friend bool operator<(Date a, Date b) { return a.seconds < b.seconds; }
};

/// A reference to a row. In tables that were bound it is never null.
template <class Row> class Ref {
 public:
  Ref() = default;
  Ref(const Row &row) : row_(&row) {}
  const Row &operator*() const { return *row_; }
  const Row *operator->() const { return row_; }
  friend bool operator==(Ref a, Ref b) { return a.row_ == b.row_; }
  friend bool operator!=(Ref a, Ref b) { return a.row_ != b.row_; }
  friend bool operator<(Ref a, Ref b) { return a.row_ < b.row_; }

 private:
  const Row *row_ = nullptr;
};

/// The rows of one table, in its own order. It moves but does not copy, since rows point to each other.
template <class Row, class RowKey = Key<Row>> class Rows {
 public:
  Rows() = default;
  Rows(Rows &&) = default;
  Rows &operator=(Rows &&) = default;

  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  const Row *begin() const { return rows_.data(); }
  const Row *end() const { return rows_.data() + rows_.size(); }
  const Row &operator[](size_t position) const { return rows_[position]; }

  /// The row with this name, in any spelling; null if there is none.
  const Row *find(const char *name) const { return at(tables_.find_row(table_, name)); }
  /// The row with this key; null if there is none. A row's number is no key, and nor is an unset one.
  const Row *find(RowKey key) const {
    return key.value >> 31 ? at(tables_.row_number(table_, key.value)) : nullptr;
  }

 private:
  friend class TableBinder;
  const Row *at(Result<uint32_t> found) const { return found ? &rows_[found.value] : nullptr; }

  std::vector<Row> rows_;
  Tables tables_;
  EnfTable table_ = ENF_NONE;
};

namespace detail {

/// Reads the words of a column, which `src/columns.rs` describes.
struct Words {
  const std::int64_t *word = nullptr;
  /// The first row of the table that references are to.
  const void *rows = nullptr;
  std::vector<std::string> texts;

  std::int64_t next() { return *word++; }
  size_t count() { return static_cast<size_t>(next()); }

  void read_texts() {
    texts.resize(count());
    const char *start = reinterpret_cast<const char *>(word + texts.size());
    size_t bytes = 0;
    for (std::string &text : texts) {
      text.assign(start + bytes, count());
      bytes += text.size();
    }
    word += (bytes + 7) / 8;
  }
};

template <class T> struct Cell {
  static std::string type_name() {
    if constexpr (std::is_floating_point_v<T>) return "number";
    else if constexpr (std::is_enum_v<T>) return "choice";
    else if constexpr (std::is_same_v<T, bool>) return "yes/no";
    else if constexpr (std::is_same_v<T, std::string>) return "text";
    else if constexpr (std::is_same_v<T, Date>) return "date";
    else return "integer";
  }

  static T read(Words &words) {
    if constexpr (std::is_floating_point_v<T>) {
      double number;
      std::memcpy(&number, words.word++, sizeof number);
      return static_cast<T>(number);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return words.texts[words.count()];
    } else if constexpr (std::is_same_v<T, Date>) {
      return {words.next()};
    } else {
      return static_cast<T>(words.next());
    }
  }
};

template <class Row> struct Cell<Ref<Row>> {
  static std::string type_name() { return "reference"; }
  static Ref<Row> read(Words &words) { return static_cast<const Row *>(words.rows)[words.count()]; }
};

template <class T> struct Cell<std::vector<T>> {
  static std::string type_name() { return "list of " + Cell<T>::type_name(); }
  static std::vector<T> read(Words &words) {
    std::vector<T> items(words.count());
    for (size_t at = 0; at < items.size(); at++) items[at] = Cell<T>::read(words);
    return items;
  }
};

template <class K, class V> struct Cell<std::map<K, V>> {
  static std::string type_name() {
    return "map of " + Cell<K>::type_name() + " to " + Cell<V>::type_name();
  }
  static std::map<K, V> read(Words &words) {
    std::map<K, V> entries;
    for (size_t left = words.count(); left > 0; left--) {
      K key = Cell<K>::read(words);
      entries[key] = Cell<V>::read(words);
    }
    return entries;
  }
};

template <class T> struct Content {
  using Type = T;
};

template <class T> struct Content<std::optional<T>> {
  using Type = T;
};

}  // namespace detail

/// Checks and reads the tables. After a failure it does nothing, so the last error is the first.
class TableBinder {
 public:
  explicit TableBinder(const Tables &tables) : tables_(tables), buffer_(1 << 12) {}

  /// The fields of one table.
  template <class Row> struct Columns {
    TableBinder &binder;
    EnfTable table;
    Row *rows;

    /// After the member come its choices, one to a line, and the rows that it refers to, if it has them.
    template <class T, class... Rest> void read(const char *field, T Row::*member, const Rest &...rest) {
      binder.read(*this, field, member, false, declare(rest...));
    }
    template <class T, class... Rest>
    void read_built_in(const char *field, T Row::*member, const Rest &...rest) {
      binder.read(*this, field, member, true, declare(rest...));
    }
  };

  template <class Row> void open(Rows<Row> &rows, const char *title) { open_at(rows, find(title)); }

  template <class Row, class RowKey> void open(Rows<Row, RowKey> &rows, EnfTable built_in) {
    open_at(rows, built_in);
    for (Row &row : rows.rows_) row.key = key(row.name.c_str()).value;
  }

  template <class Row, class RowKey> Columns<Row> columns(Rows<Row, RowKey> &rows) {
    return {*this, rows.table_, rows.rows_.data()};
  }

  template <class Row> Columns<Row> constants(Row &row, const char *title) {
    EnfTable table = find(title);
    fetch(enf_tables_bind_names, table, true);
    return {*this, table, &row};
  }

  template <class Game> Result<Game> finish(Game game) {
    return {code_, code_ == ENF_OK ? std::move(game) : Game{}};
  }

 private:
  struct Declared {
    const char *choices;
    EnfTable refers_to;
    const void *rows;
  };

  static Declared declare(const char *choices = "") { return {choices, ENF_NONE, nullptr}; }
  template <class Row, class RowKey>
  static Declared declare(const char *choices, const Rows<Row, RowKey> &rows) {
    return {choices, rows.table_, rows.begin()};
  }
  template <class Row, class RowKey> static Declared declare(const Rows<Row, RowKey> &rows) {
    return declare("", rows);
  }

  template <class T> T take(Result<T> result) {
    code_ = result.code;
    return std::move(result.value);
  }

  EnfTable find(const char *title) { return code_ == ENF_OK ? take(tables_.find_table(title)) : ENF_NONE; }

  /// Fills the buffer, and says whether all is well.
  template <class Call, class... Args> bool fetch(Call call, Args... args) {
    for (size_t length = 0; code_ == ENF_OK; buffer_.resize(2 * length)) {
      EnfResult code = call(tables_.get(), args..., buffer_.data(), buffer_.size(), &length);
      if (code != ENF_ERROR_TOO_SMALL) return (code_ = code) == ENF_OK;
    }
    return false;
  }

  template <class Row, class RowKey> void open_at(Rows<Row, RowKey> &rows, EnfTable table) {
    if (!fetch(enf_tables_bind_names, table, false)) return;
    detail::Words words{buffer_.data(), nullptr, {}};
    words.read_texts();
    rows.table_ = table;
    rows.tables_ = take(tables_.clone());
    rows.rows_.resize(words.texts.size());
    for (size_t at = 0; at < rows.size(); at++) rows.rows_[at].name = std::move(words.texts[at]);
  }

  template <class Row, class T>
  void read(Columns<Row> &columns, const char *field, T Row::*member, bool is_built_in, Declared declared) {
    using Content = typename detail::Content<T>::Type;
    std::string type_name = detail::Cell<Content>::type_name();
    if (!fetch(enf_tables_bind_column, columns.table, field, type_name.c_str(), declared.choices,
               declared.refers_to, !std::is_same_v<T, Content>, is_built_in))
      return;
    const size_t rows = static_cast<size_t>(buffer_[0]);
    const std::int64_t *of_row = buffer_.data() + 1;
    detail::Words words{of_row + rows, declared.rows, {}};
    words.read_texts();
    std::vector<Content> values(words.count());
    for (size_t at = 0; at < values.size(); at++) values[at] = detail::Cell<Content>::read(words);
    for (size_t row = 0; row < rows; row++) {
      if (of_row[row] >= 0) columns.rows[row].*member = Content(values[static_cast<size_t>(of_row[row])]);
    }
  }

  const Tables &tables_;
  std::vector<std::int64_t> buffer_;
  EnfResult code_ = ENF_OK;
};

}  // namespace enfilade

#endif
