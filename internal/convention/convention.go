// Package convention holds every guess that ownlint makes from a name: which environment a path is for,
// which files hold a variant's inputs, and what a name suggests about the data behind it.
//
// A guess may find a unit or lower a finding, but it never makes an error. A new one needs three
// unrelated repositories that want it, and a case in which it must not apply.
package convention
