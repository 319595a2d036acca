package standintest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/swarmchess/swarmchess/internal/standin"
)

// The schema is under another licence, so it lies beside the checkout if it is there at all.
var loadSchema = sync.OnceValues(func() (*openapi3.T, error) {
	_, here, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(here), "../../../../shared/lichess-api/lichess-api.yaml"))
	if err != nil {
		return nil, nil
	}
	// The validator passes over const, which is all that tells the kinds of event apart.
	data = regexp.MustCompile(`(?m)^( +)const: (.+)$`).ReplaceAll(data, []byte("${1}enum: [$2]"))
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err != nil {
		return nil, err
	}
	// The branch for a game with no limit matches every form, so that none could match just one.
	branches := doc.Paths.Value("/api/challenge/{username}").Post.RequestBody.Value.Content[formType].Schema.Value.AllOf[0].Value.OneOf
	branches[2].Value.Not = openapi3.NewSchemaRef("", &openapi3.Schema{AnyOf: branches[:2]})
	return doc, nil
})

const formType = "application/x-www-form-urlencoded"

// A Reporter is told of each breach of the schema, as a test is.
type Reporter interface {
	Errorf(format string, args ...any)
}

type auditor struct {
	Reporter
	doc *openapi3.T
}

// Auditor returns one that reports every request and reply that breaks the schema, or nil if the schema is not at hand.
func Auditor(t Reporter) standin.Auditor {
	doc, err := loadSchema()
	if err != nil {
		t.Errorf("reading the schema: %v", err)
	}
	if doc == nil {
		return nil
	}
	return auditor{t, doc}
}

// operation returns nil for the challenge to the AI, which the schema at hand leaves out and the stand-in checks itself.
func (a auditor) operation(r *http.Request) *openapi3.Operation {
	method, path, _ := strings.Cut(r.Pattern, " ")
	if item := a.doc.Paths.Value(path); item != nil && item.GetOperation(method) != nil {
		return item.GetOperation(method)
	}
	if path != "/api/challenge/ai" {
		a.Errorf("the schema has no %s", r.Pattern)
	}
	return nil
}

func (a auditor) Request(r *http.Request, body []byte) {
	op := a.operation(r)
	if op == nil {
		return
	}
	query := r.URL.Query()
	for _, ref := range op.Parameters {
		p, text := ref.Value, r.PathValue(ref.Value.Name)
		if p.In == openapi3.ParameterInQuery {
			text = query.Get(p.Name)
			query.Del(p.Name)
		}
		if text != "" || p.Required {
			a.check(r, p.Name, p.Schema.Value, typed(text, p.Schema.Value))
		}
	}
	if len(query) > 0 {
		a.Errorf("%s: unknown parameters %v", r.Pattern, query)
	}
	if len(body) > 0 || (op.RequestBody != nil && op.RequestBody.Value.Required) {
		a.requestBody(r, op, string(body))
	}
}

func (a auditor) requestBody(r *http.Request, op *openapi3.Operation, body string) {
	kind := r.Header.Get("Content-Type")
	if op.RequestBody == nil || op.RequestBody.Value.Content[kind] == nil {
		a.Errorf("%s takes no body of type %q", r.Pattern, kind)
		return
	}
	schema := op.RequestBody.Value.Content[kind].Schema.Value
	if kind != formType {
		a.check(r, "body", schema, body)
		return
	}
	form, err := url.ParseQuery(body)
	if err != nil {
		a.Errorf("%s: %v", r.Pattern, err)
	}
	known, fields := properties(schema), map[string]any{}
	for name := range form {
		if known[name] == nil {
			a.Errorf("%s: unknown field %q", r.Pattern, name)
			continue
		}
		fields[name] = typed(form.Get(name), known[name].Value)
	}
	a.check(r, "form", schema, fields)
}

func properties(schema *openapi3.Schema) openapi3.Schemas {
	all := openapi3.Schemas{}
	maps.Copy(all, schema.Properties)
	for _, part := range slices.Concat(schema.AllOf, schema.OneOf) {
		maps.Copy(all, properties(part.Value))
	}
	return all
}

// typed reads the text of a parameter as the number or switch that it spells, unless a string is wanted.
func typed(text string, schema *openapi3.Schema) (value any) {
	if schema.Type.Is(openapi3.TypeString) || json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}

func (a auditor) Reply(r *http.Request, status int, document []byte) {
	op := a.operation(r)
	if op == nil {
		return
	}
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		a.Errorf("%s: %v", r.Pattern, err)
	}
	response := op.Responses.Status(status)
	switch {
	case response != nil:
		for _, media := range response.Value.Content {
			a.check(r, "reply", media.Schema.Value, mendDepartures(value))
		}
	case status >= http.StatusBadRequest: // the schema lists only some of each route's failures
		a.check(r, "failure", a.doc.Components.Schemas["Error"].Value, value)
	default:
		a.Errorf("%s never answers %d", r.Pattern, status)
	}
}

// mendDepartures undoes exactly the ways in which the site is known to break its schema, so that all the rest is checked.
func mendDepartures(value any) any {
	document, _ := value.(map[string]any)
	someone := map[string]any{"id": "", "name": ""}
	for _, side := range []string{"white", "black"} {
		if player, ok := document[side].(map[string]any); ok && (len(player) == 0 || (len(player) == 1 && player["aiLevel"] != nil)) {
			maps.Copy(player, someone)
		}
	}
	if challenge, ok := document["challenge"].(map[string]any); ok && challenge["challenger"] == nil {
		challenge["challenger"] = someone
	}
	games, _ := document["nowPlaying"].([]any)
	for _, game := range games {
		game := game.(map[string]any)
		game["status"] = game["status"].(map[string]any)["name"]
		if opponent := game["opponent"].(map[string]any); opponent["ai"] != nil {
			opponent["id"] = ""
		}
	}
	return value
}

func (a auditor) check(r *http.Request, what string, schema *openapi3.Schema, value any) {
	if err := schema.VisitJSON(value); err != nil {
		a.Errorf("%s: the %s %v breaks the schema: %.400s", r.Pattern, what, value, fmt.Sprint(err))
	}
}
