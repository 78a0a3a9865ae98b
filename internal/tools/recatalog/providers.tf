# The providers that `make catalog` asks. Keep internal/catalog/data/schema/SOURCES.tsv in step.
terraform {
  required_providers {
    aws     = { source = "registry.terraform.io/hashicorp/aws", version = "6.46.0" }
    azurerm = { source = "registry.terraform.io/hashicorp/azurerm", version = "4.74.0" }
    google  = { source = "registry.terraform.io/hashicorp/google", version = "7.33.0" }
  }
}
