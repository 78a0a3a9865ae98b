package tofu

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// An input is a variable of the generated root, which expressions read as local.NAME.
type input struct{ name, typeName, value string }

var inputs = []input{
	{"word", "string", `"shop-eu"`}, {"blank", "string", `""`}, {"digits", "string", `"12"`},
	{"nothing", "string", `null`},
	{"two", "number", `2`}, {"zero", "number", `0`}, {"yes", "bool", `true`}, {"no", "bool", `false`},
	{"names", "list(string)", `["b", "a", "b"]`}, {"none", "list(string)", `[]`},
	{"zones", "set(string)", `["z", "a"]`},
	{"tags", "map(string)", `{ a = "1", team = "shop" }`}, {"untagged", "map(string)", `{}`},
	{"unset", "map(string)", `null`},
	{"shape", `object({ a = string, n = optional(number, 3), l = optional(list(string)) })`, `{ a = "x" }`},
}

// leaves and forms make a grammar, in which @ and a letter stand for an expression that is usually a
// String, Number, Bool, List, Map, or Anything.
var leaves = map[byte][]string{
	'S': {
		`"a"`, `"b"`, `""`, `"Team A/é"`, `"10"`, `local.word`, `local.word`, `local.blank`, `local.digits`,
		`local.nothing`, `local.shape.a`,
	},
	'N': {`0`, `1`, `2`, `-1`, `1.5`, `local.two`, `local.zero`, `local.shape.n`},
	'B': {`true`, `false`, `local.yes`, `local.no`},
	'L': {`[]`, `["a", "c"]`, `local.names`, `local.none`, `local.zones`, `["a", local.word]`},
	'M': {`{}`, `{ a = "x", b = "y" }`, `local.tags`, `local.untagged`, `local.unset`, `{ a = local.word, c = "z" }`},
	'A': {`null`, `local.shape`, `local.shape.l`, `local.word`, `local.tags`, `{ a = { b = [1, local.two] } }`},
}

var forms = map[byte][]string{
	'S': {
		`"${@S}-${@S}"`, `"${@N}"`, `"n${@B}"`, `"%{if @B}x%{else}${@S}%{endif}"`, `"%{for v in @L}${v},%{endfor}"`,
		`"a ${~ @S ~} b"`,
		`(@B ? @S : @S)`, `(@B ? @N : @S)`, `(@B ? null : @S)`, `@L[@N]`, `@M[@S]`, `@M.a`, `try(@M.a, @S)`,
		`try(@L[1], @M.team, "none")`, `try(@S, "b")`,
		`basename(@S)`, `dirname(@S)`, `chomp(@S)`, `lower(@S)`, `upper(@S)`, `title(@S)`, `strrev(@S)`,
		`trimspace(@S)`, `trim(@S, @S)`,
		`trimprefix(@S, @S)`, `trimsuffix(@S, @S)`, `substr(@S, @N, @N)`, `indent(2, @S)`, `replace(@S, @S, @S)`,
		`replace(@S, "/[a-e]+/", "<$0>")`,
		`regex("[a-z]+", @S)`, `format("%s-%03d", @S, @N)`, `format("%q %5.1f %v", @S, @N, @A)`, `format("%.3s", @S)`,
		`join(@S, @L)`,
		`coalesce(@S, @S)`, `coalesce(@S, @N)`, `element(@L, @N)`, `one(@L)`, `lookup(@M, @S, @S)`, `lookup(@M, "a")`,
		`lookup(@M, "team", null)`,
		`tostring(@A)`, `jsonencode(@A)`, `yamlencode(@A)`, `urlencode(@S)`, `urldecode(@S)`, `base64encode(@S)`,
		`base64decode(@S)`,
		`base64gzip(@S)`, `base64gunzip(base64gzip(@S))`, `textencodebase64(@S, "UTF-16")`,
		`textdecodebase64(base64encode(@S), "ISO-8859-1")`,
		`md5(@S)`, `sha1(@S)`, `sha256(@S)`, `sha512(@S)`, `base64sha256(@S)`, `base64sha512(@S)`, `uuidv5("url", @S)`,
		`cidrhost("10.1.0.0/30", @N)`, `cidrsubnet("10.0.0.0/16", @N, @N)`, `cidrsubnet("fd00::/56", 8, @N)`,
		`cidrnetmask("10.0.0.0/${@N}")`,
		`timeadd("2024-02-28T23:00:00Z", "${@N}h")`, `formatdate("DD MMM YY", "202${@N}-01-02T03:04:05Z")`,
		`nonsensitive(sensitive(@S))`, `sensitive(@S)`, `core::upper(@S)`, `templatestring(local.template, { v = @S })`,
		`templatefile("${path.module}/data/list.tftpl", { items = @L })`, `file("data/${@S}.txt")`,
		`filebase64("data/a.txt")`, `filemd5("data/a.txt")`,
		`filesha1("data/a.txt")`, `filesha256("data/a.txt")`, `filesha512("data/a.txt")`,
		`filebase64sha256("data/a.txt")`, `filebase64sha512("data/a.txt")`,
	},
	'N': {
		`(@N + @N)`, `(@N - @N)`, `(@N * @N)`, `(@N / 4)`, `(@N % 2)`, `(-@N)`, `(@B ? @N : @N)`, `abs(@N)`, `ceil(@N)`,
		`floor(@N)`, `signum(@N)`,
		`max(@N, @N)`, `min([@N, @N]...)`, `pow(@N, 2)`, `log(8, 2)`, `sum([@N, @N])`, `parseint(@S, 16)`,
		`tonumber(@S)`,
		`length(@S)`, `length(@L)`, `length(@L)`, `length(@M)`, `length(@M)`, `index(@L, @S)`,
		`timecmp("202${@N}-01-01T00:00:00Z", "2021-01-01T01:00:00+01:00")`,
	},
	'B': {
		`(@S == @S)`, `(@S != "")`, `(@A == @A)`, `(@A == null)`, `(@S != null)`, `(@L == @L)`, `(@M == @M)`,
		`(@N < @N)`, `(@N >= @N)`,
		`(@B && @B)`, `(@B || @B)`, `(!@B)`, `alltrue([@B, @B])`, `anytrue([@B, @B])`, `contains(@L, @S)`,
		`contains(keys(@M), "a")`,
		`startswith(@S, @S)`, `endswith(@S, @S)`, `strcontains(@S, @S)`, `can(@A)`, `can(@M.a)`, `can(regex("^s", @S))`,
		`tobool(@S)`, `issensitive(@S)`,
		`cidrcontains("10.0.0.0/23", "10.0.${@N}.0/24")`, `fileexists("data/${@S}.txt")`,
	},
	'L': {
		`[@S, @S]`, `[@S]`, `(@B ? @L : [])`, `(@B ? @L : @L)`, `[for v in @L : "${v}${@S}"]`,
		`[for v in @L : v if v != @S]`, `[for k, v in @M : k if @B]`,
		`[for i, v in @L : "${i}"]`, `[@M, @M][*].a`, `@S[*]`, `@L[*]`, `concat(@L, @L)`, `coalescelist(@L, @L)`,
		`compact(@L)`, `distinct(@L)`, `flatten([@L, [@L], @S])`,
		`reverse(@L)`, `sort(@L)`, `slice(@L, 0, @N)`, `split(@S, @S)`, `regexall("[a-z]", @S)`, `keys(@M)`,
		`values(@M)`, `tolist(@L)`, `toset(@L)`,
		`setunion(@L, @L)`, `setintersection(@L, @L)`, `setsubtract(@L, @L)`, `formatlist("%s.%s", @L, @S)`,
		`matchkeys(["x", "y"], [@S, @S], @L)`,
		`range(@N)`, `cidrsubnets("10.0.0.0/16", @N, 4, @N)`, `fileset("data", "${@S}*")`,
		`fileset(path.module, "data/**/*.{txt,md}")`,
	},
	'M': {
		`{ a = @S, b = @S }`, `{ (@S) = @S, a = "k" }`, `{ a = "k", (@S) = @S }`, `(@B ? @M : {})`, `(@B ? @M : @M)`,
		`merge(@M, @M)`, `merge(@M, { a = @S })`, `merge([@M, @M]...)`,
		`{ for v in @L : v => @S }`, `{ for k, v in @M : upper(k) => v }`, `{ for k, v in @M : k => v if v != @S }`,
		`tomap(@M)`, `zipmap(@L, @L)`, `zipmap(["a", "b"], [@S, @S])`,
		`coalesce(@M, @M)`, `jsondecode(jsonencode(@M))`, `yamldecode(yamlencode(@M))`, `yamldecode("a: ${@S}\nb: x")`,
		`jsondecode("{\"a\": \"${@S}\"}")`, `try(@M, {})`,
	},
	'A': {
		`@S`, `@N`, `@B`, `@L`, `@M`, `[@A, @A]`, `{ a = @A, b = @A }`, `(@B ? @A : @A)`,
		`{ for v in @L : v => @N... }`, `chunklist(@L, @N)`, `setproduct(@L, @L)`,
		`transpose({ x = @L, y = @L })`, `csvdecode("a,b\n1,${@S}")`, `yamldecode(@S)`, `jsondecode(@S)`,
		`regex("(?P<first>.)(?P<rest>.*)", @S)`, `ephemeralasnull(@A)`, `lookup({ a = @A }, @S, @A)`,
	},
}

var hole = regexp.MustCompile(`@[A-Z]`)

// fill replaces the holes of a form with expressions that nest at most depth deep.
func fill(random *rand.Rand, form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(mark string) string {
		choices := forms[mark[1]]
		if depth == 0 || random.IntN(3) == 0 {
			choices = leaves[mark[1]]
		}
		return "(" + fill(random, choices[random.IntN(len(choices))], max(depth-1, 0)) + ")"
	})
}

// expressions returns every form, filled in once for each depth.
func expressions(seed uint64, depths ...int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	var all []string
	for _, sort := range slices.Sorted(maps.Keys(forms)) {
		for _, form := range forms[sort] {
			for _, depth := range depths {
				all = append(all, fill(random, form, depth))
			}
		}
	}
	return all
}

// rootOf returns a root with one probe for each expression. hidden gives, for an input that is not to be
// known, the expression that takes its place.
func rootOf(all []string, hidden map[string]string) files {
	var text strings.Builder
	for _, in := range inputs {
		source, isHidden := hidden[in.name]
		value := ""
		if !isHidden {
			source, value = "var."+in.name, "default = "+in.value
		}
		fmt.Fprintf(&text, "variable %q {\n  type = %s\n  %s\n}\nlocals {\n  %[1]s = %[4]s\n}\n", in.name, in.typeName,
			value, source)
	}
	text.WriteString("locals {\n  template = \"<$${v}>\"\n}\n")
	if len(hidden) > 0 {
		text.WriteString("resource \"example_thing\" \"other\" {}\n")
	}
	for i, expression := range all {
		// Base64 keeps a result from being taken for a placeholder.
		fmt.Fprintf(&text, "resource \"terraform_data\" \"e%d\" {\n  triggers_replace = "+
			"base64encode(try(jsonencode(%s), \"an error\"))\n}\n", i, expression)
	}
	return files{
		"main.tf": text.String(), "data/a.txt": "one\r\ntwo\n", "data/more/b.md": "",
		"data/list.tftpl": "%{ for item in items ~}\n- ${item}\n%{ endfor ~}\n",
	}
}

func probeOf(i int) string { return fmt.Sprintf("terraform_data.e%d", i) }

func readable(name string) string {
	text, _ := base64.StdEncoding.DecodeString(name)
	return string(text)
}
