# Doxygen takes "friend Name;" for a member.
s/^ *friend [^(]*;$//
# Hide the internals, but for the base class from which batches get their public members.
/^namespace detail \{$/ {
  N
  N
  /struct BatchAccess;$/ !s/^namespace detail/namespace hidden/
}
s/^namespace parcurve::detail/namespace parcurve::hidden/
