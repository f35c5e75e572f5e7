#ifndef FJ_DETAIL_ASYNC_LIST_HPP
#define FJ_DETAIL_ASYNC_LIST_HPP

namespace fj::detail {

/// Lets an object be in one list at a time, without an allocation.
class list_node {
public:
  list_node() = default;
  list_node(const list_node &) = delete;
  list_node &operator=(const list_node &) = delete;

  [[nodiscard]] bool linked() const noexcept { return next_ != this; }

  void unlink() noexcept {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

private:
  template <class Item> friend class list;

  list_node *previous_ = this;
  list_node *next_ = this;
};

/// A doubly linked list that does not own its items.
template <class Item> class list {
public:
  [[nodiscard]] bool empty() const noexcept { return !ends_.linked(); }

  void push_back(Item &item) noexcept {
    list_node &node = item;
    node.previous_ = ends_.previous_;
    node.next_ = &ends_;
    ends_.previous_->next_ = &node;
    ends_.previous_ = &node;
  }

  /// These two return null if the list is empty.
  Item *pop_front() noexcept { return take(ends_.next_); }
  Item *pop_back() noexcept { return take(ends_.previous_); }

  /// `visit` may unlink the item that it is given.
  template <class Visit> void for_each(Visit visit) {
    for (list_node *node = ends_.next_; node != &ends_;) {
      Item &item = static_cast<Item &>(*node);
      node = node->next_;
      visit(item);
    }
  }

private:
  Item *take(list_node *node) noexcept {
    if (node == &ends_)
      return nullptr;
    node->unlink();
    return static_cast<Item *>(node);
  }

  list_node ends_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_LIST_HPP
