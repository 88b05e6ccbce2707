# Doxygen takes "friend Name;" for a member.
s/\n *friend [^(;]*;/\n/g
# A comment above the main namespace describes its file.
s/\n((\/\/\/[^\n]*\n)+)namespace parcurve \{/\n\/\/\/ \\file\n\1\nnamespace parcurve {/
# Hide the internals, but for the base class from which batches get their public members.
s/namespace (parcurve::)?detail \{/namespace \1hidden {/g
s/namespace hidden (\{\n\nstruct BatchAccess;)/namespace detail \1/
