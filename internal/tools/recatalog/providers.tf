# The providers whose schemas `make catalog` reads. Keep internal/catalog/data/schema/SOURCES.tsv in step.
terraform {
  required_providers {
    aws     = { source = "hashicorp/aws", version = "6.46.0" }
    azurerm = { source = "hashicorp/azurerm", version = "4.74.0" }
    google  = { source = "hashicorp/google", version = "7.33.0" }
  }
}
